-- Applies a report, and returns {pause left, pause added, cause, scope}. KEYS[4]
-- is the URL's remembered refusal.
local function pause(record, length)
  if length > 0 and now + length > record.paused then
    record.paused, record.cause, record.counted = now + length, arg.Cause, nil
  end
end

local function count(record)
  if record.paused > now then
    return
  elseif arg.Reset then
    record.streaks, record.counted = {}, nil
  elseif arg.Streak ~= '0' then
    local streak = (record.streaks[arg.Streak] or 0) + 1
    record.streaks[arg.Streak] = streak
    if streak >= arg.After then
      pause(record, math.min(arg.First * 2 ^ (streak - arg.After), arg.Longest))
    end
  end
end

local function countOnce(i)
  local record = records[i]
  record.counted = record.counted or {}
  if record.paused <= now and not record.counted[KEYS[4]] then
    record.counted[KEYS[4]] = true
    count(record)
  end
  save(i)
end

local before = longestPause()
host.slots[arg.Ticket] = nil
if arg.Page then
  host.ended = time[1] * 1000 + math.ceil(time[2] / 1000) -- rounding never shortens a gap
end
local served = host.served or {}
if arg.Reset then
  host.served = {{caller = arg.Caller, at = now}, served[1] and served[1].caller ~= arg.Caller and served[1] or served[2]}
  for i = 2, 3 do
    if next(records[i].streaks) then
      count(records[i])
      save(i)
    end
  end
end

if arg.Narrow then
  local servesAnother = false
  for _, visitor in ipairs(served) do
    if visitor.caller == arg.Caller then
      visitor.at = 0
    elseif now - visitor.at < arg.KeepIdle then
      servesAnother = true
    end
  end
  if not servesAnother and records[3].cause == '' then
    countOnce(2)
  end
  countOnce(3)
else
  count(host)
end
pause(host, arg.AtLeast)
save(1)

if arg.Remember > 0 then
  redis.call('HSET', KEYS[4], 'until', now + arg.Remember, 'refusal', arg.Refusal)
  redis.call('PEXPIRE', KEYS[4], arg.Remember)
end
local left, cause, scope = longestPause()
return {left, left - before, cause, scope}
