import type { Finding } from '@baton/storage';
import type { Redis } from 'ioredis';
import type { Connection } from './connection.js';

/** Whether each master answers, and which of its settings put data at risk. */
export async function diagnose(connection: Connection): Promise<Finding[]> {
  const { kind, label } = connection.target;
  const findings = connection.masters().map((server) => {
    const address = kind === 'cluster' ? `${server.options.host}:${server.options.port}` : label;
    return examine(server, `Redis at ${address}`);
  });
  if (findings.length === 0) return [silent(`Redis at ${label}`)];
  return (await Promise.all(findings)).flat();
}

function silent(name: string): Finding {
  return { status: 'error', message: `${name} does not answer.`, hint: 'Check that it is running.' };
}

async function examine(server: Redis, name: string): Promise<Finding[]> {
  let info: string;
  try {
    info = await server.info();
  } catch (error) {
    if ((error as Error).name !== 'ReplyError') return [silent(name)];
    return [warning(`${name} answers, but its settings cannot be checked.`, 'Allow this user to run INFO.')];
  }
  const fact = (key: string): string | undefined => new RegExp(`^${key}:(.*?)\r?$`, 'm').exec(info)?.[1];
  // Hosted services often turn CONFIG off.
  const setting = (key: string): Promise<string | undefined> =>
    server.call('CONFIG', 'GET', key).then(
      (reply) => (reply as string[])[1],
      () => undefined,
    );

  const findings: Finding[] = [
    {
      status: 'ok',
      message: `${name} answers (version ${fact('valkey_version') ?? fact('redis_version')}).`,
    },
  ];
  const durable = 'Set appendonly yes and appendfsync always.';
  if (fact('aof_enabled') !== '1') {
    const loss =
      (await setting('save')) === ''
        ? 'has persistence off: a restart loses every thread and record'
        : 'has append-only persistence off: a crash loses all since its last snapshot';
    findings.push(warning(`${name} ${loss}.`, durable));
  } else {
    const fsync = await setting('appendfsync');
    if (fsync && fsync !== 'always') {
      findings.push(
        warning(`${name} has appendfsync ${fsync}: a power cut can lose the last writes.`, durable),
      );
    }
  }
  const policy = fact('maxmemory_policy');
  if (policy && policy !== 'noeviction') {
    const message = `${name} has eviction on (${policy}): when memory is short, it may delete whole threads.`;
    findings.push(warning(message, 'Set maxmemory-policy noeviction.'));
  }
  if (fact('role') === 'slave') {
    findings.push({
      status: 'error',
      message: `${name} is a replica.`,
      hint: 'Use the address of the master.',
    });
  }
  return findings;
}

function warning(message: string, hint: string): Finding {
  return { status: 'warning', message, hint };
}
