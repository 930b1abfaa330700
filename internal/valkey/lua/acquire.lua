-- Grants a claim, or returns {obstacle, wait, cause or remembered refusal, scope}.
-- KEYS[4] is the URL's remembered refusal, KEYS[5] the last minute's pages.
local paused, cause, scope = longestPause()
local refusal = arg.Page and redis.call('HMGET', KEYS[4], 'until', 'refusal')
if refusal and refusal[1] and tonumber(refusal[1]) > now then
  return {'remembered', math.max(refusal[1] - now, paused), refusal[2], 0}
end
if paused > 0 then
  return {'paused', paused, cause, scope}
end
if arg.Concurrency == 0 then
  return {'', 0, '', 0}
end

host.slots[arg.Ticket] = nil -- a claim is sent again if its connection broke
local held = 0
for ticket, lease in pairs(host.slots) do
  if lease > now then
    held = held + 1
  else
    host.slots[ticket], host.ended = nil, math.max(host.ended, lease)
  end
end

-- Replicas with a page waiting stand in line. Otherwise the one that frees a
-- turn, and so hears of it first, would keep it for ever.
local line, position = {}, nil
for _, waiter in ipairs(host.line) do
  if waiter.replica == arg.Replica then
    position = #line + 1
  end
  if waiter.replica == arg.Replica or waiter.due > now then
    line[#line + 1] = waiter
  end
end
host.line, position = line, position or #line + 1

-- The claim must wait at least `least`, and its replica asks again after `back`.
local function wait(obstacle, least, back)
  if arg.Page then
    local keep = least < arg.Patience and back + arg.LineGrace or 0
    line[position] = {replica = arg.Replica, due = now + keep}
    save(1)
  end
  return {obstacle, least, '', 0}
end

local gap = arg.Page and math.max(host.gap, arg.Gap) or 0
local free = (gap > 0 and 1 or arg.Concurrency) - held
if free < 1 then
  return wait('busy', host.gap > 0 and gap or 0, 0)
end
if gap > 0 and host.ended + gap > now then
  return wait('spacing', host.ended + gap - now, host.ended + gap - now)
end
if arg.Page and position > free then
  return wait('busy', 0, 0)
end

if arg.PerMinute > 0 then
  local oldest = redis.call('LINDEX', KEYS[5], arg.PerMinute - 1)
  if oldest and oldest + 60000 > now then
    return {'capped', oldest + 60000 - now, '', 0}
  end
  redis.call('LPUSH', KEYS[5], now)
  redis.call('LTRIM', KEYS[5], 0, arg.PerMinute - 1)
  redis.call('PEXPIRE', KEYS[5], 60000)
end

host.slots[arg.Ticket] = now + arg.Lease
if arg.Page then
  host.gap = arg.Gap
  table.remove(line, position)
end
save(1)
return {'', 0, '', 0}
