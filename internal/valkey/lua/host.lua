-- The records of one request, as in internal/pace/host.go, for acquire.lua and
-- release.lua. KEYS[1] to KEYS[3] hold those of its host, its origin and its
-- caller at that origin, and ARGV[1] is the claim or the report. Times are
-- milliseconds. The turns in progress are stored under the name "slots".
local arg = cjson.decode(ARGV[1])
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local records = {}
for i, stored in ipairs(redis.call('MGET', KEYS[1], KEYS[2], KEYS[3])) do
  local record = stored and cjson.decode(stored)
  if not record or record.forget <= now then
    record = {slots = {}, line = {}, streaks = {}, gap = 0, ended = 0, paused = 0, cause = ''}
  end
  records[i] = record
end
local host = records[1]

-- Returns the running pause that ends last, its cause, and its record counted from 0.
local function longestPause()
  local left, cause, scope = 0, '', 0
  for i, record in ipairs(records) do
    if record.paused - now > left then
      left, cause, scope = record.paused - now, record.cause, i - 1
    end
  end
  return left, cause, scope
end

local function save(i)
  local record = records[i]
  local owed = math.max(now, record.paused, record.ended + record.gap)
  for _, lease in pairs(record.slots) do
    owed = math.max(owed, lease + record.gap)
  end
  record.forget = owed + (next(record.streaks) and arg.KeepCounts or arg.KeepIdle)
  redis.call('SET', KEYS[i], cjson.encode(record), 'PX', string.format('%d', record.forget - now))
end

