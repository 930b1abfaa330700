-- The record of one host, as in internal/pace/host.go, for acquire.lua and
-- release.lua. KEYS[1] holds it, and ARGV[1] is the claim or the report. Times
-- are milliseconds. The turns in progress are stored under the name "slots".
local arg = cjson.decode(ARGV[1])
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local stored = redis.call('GET', KEYS[1])
local host = stored and cjson.decode(stored)
if not host or host.forget <= now then
  host = {slots = {}, line = {}, streaks = {}, gap = 0, ended = 0, paused = 0, cause = ''}
end
local paused = math.max(host.paused - now, 0)

local function save()
  local owed = math.max(now, host.paused, host.ended + host.gap)
  for _, lease in pairs(host.slots) do
    owed = math.max(owed, lease + host.gap)
  end
  host.forget = owed + (next(host.streaks) and arg.KeepCounts or arg.KeepIdle)
  redis.call('SET', KEYS[1], cjson.encode(host), 'PX', string.format('%d', host.forget - now))
end

