package feature

import (
	"math"

	"github.com/okur-reader/okur/internal/html/content/boost"
)

const top = boost.Levels - 1

// log2 is a piecewise linear logarithm, in 256ths; a float's bits are just that.
func log2(x float32) int32 { return int32(math.Float32bits(x)>>15) - 127<<8 }

func clamp(level int32) byte { return byte(min(max(level, 0), top)) }

// scale gives two levels for each doubling of a count.
func scale(n int32) byte { return clamp(log2(float32(n+1)) >> 7) }

// share places part between 0 and whole, keeping the ends for none and all.
func share[T int32 | float32](part, whole T) byte {
	if part <= 0 {
		return 0
	}
	return clamp(1 + int32((top-1)*float32(part)/float32(whole)))
}

// rate is share on a logarithmic scale, for parts that are usually small.
func rate[T int32 | float32](part, whole T) byte {
	if part <= 0 {
		return 0
	}
	return max(1, clamp(top+(log2(float32(part))-log2(float32(whole)))*3>>8))
}

// offset places a signed distance around the middle level.
func offset(n int32) byte {
	if n < 0 {
		return clamp(top/2 - log2(float32(1-n))*3>>9)
	}
	return clamp(top/2 + log2(float32(1+n))*3>>9)
}

// weightLevel places a learned weight around the middle level.
func weightLevel(weight int32) byte { return clamp(top/2 + weight>>2) }

func flag(set bool) byte {
	if set {
		return 1
	}
	return 0
}

// zeroed returns n zero items, in the room of s if there is enough.
func zeroed[T any](s []T, n int) []T { return append(s[:0], make([]T, n)...) }
