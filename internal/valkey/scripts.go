package valkey

import (
	_ "embed"

	"github.com/gomodule/redigo/redis"
)

var (
	//go:embed lua/host.lua
	hostSource string
	//go:embed lua/acquire.lua
	acquireSource string
	//go:embed lua/release.lua
	releaseSource string
	//go:embed lua/charge.lua
	chargeSource string
	//go:embed lua/refund.lua
	refundSource string
)

// clockSource gives a script the server's time, as seconds and microseconds.
const clockSource = "local time = redis.call('TIME')\n"

// probeSource is given two keys of different hash slots, as the others are, so
// that a cluster fails it too.
const probeSource = "return {redis.call('SET', KEYS[1], time[1], 'EX', 1)}"

type scripts struct {
	acquire, release, charge, refund, probe *redis.Script
}

func newScripts(clock string) scripts {
	return scripts{
		acquire: redis.NewScript(5, clock+hostSource+acquireSource),
		release: redis.NewScript(4, clock+hostSource+releaseSource),
		charge:  redis.NewScript(1, clock+chargeSource),
		refund:  redis.NewScript(1, refundSource),
		probe:   redis.NewScript(2, clock+probeSource),
	}
}
