import { BatonError } from '@baton/state-contracts';
import type { ReactNode } from 'react';
import { useInfo } from '../api/queries.js';
import { Loading } from './loading.js';
import { Problem } from './problem.js';
import { SignIn } from './sign-in.js';
import { Workspace } from './workspace.js';

export function App(): ReactNode {
  const { data, error, refetch } = useInfo();
  const needsToken = BatonError.is(error, 'unauthorized');
  if (data && !needsToken) return <Workspace user={data.user} />;
  return (
    <main className="gate">
      <img src="/icon.svg" alt="" width="48" height="48" />
      <h1>Baton</h1>
      {needsToken ? <SignIn /> : error ? <Problem error={error} retry={refetch} /> : <Loading />}
    </main>
  );
}
