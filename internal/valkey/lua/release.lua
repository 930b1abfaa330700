-- Applies a report, and returns {pause left, pause added, cause}. KEYS[2] is
-- the URL's remembered refusal.
host.slots[arg.Ticket] = nil
if arg.Page then
  host.ended = time[1] * 1000 + math.ceil(time[2] / 1000) -- rounding never shortens a gap
end

local pause = arg.AtLeast
if paused == 0 and arg.Reset then
  host.streaks = {}
end
if paused == 0 and arg.Streak ~= '0' then
  local count = (host.streaks[arg.Streak] or 0) + 1
  host.streaks[arg.Streak] = count
  if count >= arg.After then
    pause = math.max(pause, math.min(arg.First * 2 ^ (count - arg.After), arg.Longest))
  end
end
if pause > paused then
  host.paused, host.cause = now + pause, arg.Cause
end
save()

if arg.Remember > 0 then
  redis.call('HSET', KEYS[2], 'until', now + arg.Remember, 'refusal', arg.Refusal)
  redis.call('PEXPIRE', KEYS[2], arg.Remember)
end
return {math.max(pause, paused), math.max(pause - paused, 0), host.cause}
