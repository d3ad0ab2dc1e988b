// A space is one sorted set whose members are `key NUL value`, all with score 0, so they sort by key.
// One key means that a thread expires, is evicted and moves between a cluster's nodes only as a whole.

/** ARGV: the range's from, to, direction ('' for none) and limit, then the keys. Returns the time, values and rows. */
export const READ = String.raw`
local space, values, rows = KEYS[1], {}, {}
for i = 5, #ARGV do
  local key = ARGV[i]
  values[i - 4] = redis.call('ZRANGEBYLEX', space, '[' .. key .. '\0', '(' .. key .. '\1', 'LIMIT', '0', '1')[1] or ''
end
if ARGV[3] == 'up' then
  rows = redis.call('ZRANGEBYLEX', space, '[' .. ARGV[1], '(' .. ARGV[2], 'LIMIT', '0', ARGV[4])
elseif ARGV[3] == 'down' then
  rows = redis.call('ZREVRANGEBYLEX', space, '(' .. ARGV[2], '[' .. ARGV[1], 'LIMIT', '0', ARGV[4])
end
local time = redis.call('TIME')
return {time[1] * 1000 + math.floor(time[2] / 1000), values, rows}`;

/**
 * ARGV: the client, its number for this change, the TTL (0 for none), the counts of conditions and removals, then
 * each condition (key, kind, start), removal (from, to) and row (key, value). Returns -1, or the index of the condition that failed.
 *
 * The space keeps a receipt for each recent client, `\1client NUL number time`, that sorts before every row. A change
 * that is sent again after a lost reply finds its receipt, and is acknowledged without being applied again.
 */
export const COMMIT = String.raw`
local space, client, number = KEYS[1], '\1' .. ARGV[1], ARGV[2]
local function find(key)
  return redis.call('ZRANGEBYLEX', space, '[' .. key .. '\0', '(' .. key .. '\1', 'LIMIT', '0', '1')[1]
end
local function count(from, to)
  return redis.call('ZLEXCOUNT', space, '[' .. from, '(' .. to)
end

local receipt = find(client)
if receipt and tonumber(string.match(receipt, '%z(%d+)')) >= tonumber(number) then return -1 end

local removals = 6 + 3 * ARGV[4]
local rows = removals + 2 * ARGV[5]
for i = 6, removals - 1, 3 do
  local key, kind = ARGV[i], ARGV[i + 1]
  local start = key .. '\0' .. ARGV[i + 2]
  local holds = kind ~= 'absent' and count(start, start .. '\255') > 0
  if not holds and (kind == 'start' or count(key .. '\0', key .. '\1') > 0) then return (i - 6) / 3 end
end

-- Redis refuses a script for lack of memory only at its first write, so a change that adds rows starts by adding.
local now = redis.call('TIME')[1]
local newReceipt = client .. '\0' .. number .. ' ' .. now
if rows < #ARGV then redis.call('ZADD', space, '0', newReceipt) end
if receipt then
  redis.call('ZREM', space, receipt)
else
  for _, old in ipairs(redis.call('ZRANGEBYLEX', space, '[\1', '(\2')) do
    if (tonumber(string.match(old, '%d+$')) or 0) < now - 600 then redis.call('ZREM', space, old) end
  end
end

for i = removals, rows - 1, 2 do
  redis.call('ZREMRANGEBYLEX', space, '[' .. ARGV[i], '(' .. ARGV[i + 1])
end
for first = rows, #ARGV, 1000 do
  local members = {}
  for i = first, math.min(first + 999, #ARGV), 2 do
    local key = ARGV[i]
    redis.call('ZREMRANGEBYLEX', space, '[' .. key .. '\0', '(' .. key .. '\1')
    members[i - first + 1], members[i - first + 2] = '0', key .. '\0' .. ARGV[i + 1]
  end
  redis.call('ZADD', space, unpack(members))
end
if rows > #ARGV then
  if count('\2', '\255') == 0 then redis.call('DEL', space) return -1 end
  redis.call('ZADD', space, '0', newReceipt)
end
if ARGV[3] == '0' then redis.call('PERSIST', space) else redis.call('PEXPIRE', space, ARGV[3]) end
return -1`;
