package main

import (
	"math/rand/v2"
	"os"
	"time"

	"golang.org/x/sync/errgroup"
)

func (l *lab) footprint() error {
	var startUps times
	var idle int
	for range 11 {
		okur, err := l.startOkur()
		if err != nil {
			return err
		}
		time.Sleep(300 * time.Millisecond)
		resident, err := okur.memory("VmRSS")
		if okur.stop(); err != nil {
			return err
		}
		startUps, idle = append(startUps, okur.startUp), max(idle, resident)
	}
	heading("Start-up and idle memory", "Server", "First answer, median of 11", "Resident memory, most of 11")
	row("`okur serve`", startUps.percentile(50), size(idle))
	return nil
}

// A contender is a server with the times of its calls.
type contender struct {
	name string
	*process
	calls   times
	elapsed time.Duration
}

func (c *contender) perSecond() float64 { return float64(len(c.calls)) / c.elapsed.Seconds() }

func (l *lab) throughput() error {
	const rounds = 20 // with 5, one slow spell of the machine moved the lead by a fifth
	pages, err := l.shuffledPages()
	if err != nil {
		return err
	}
	contenders := []*contender{{name: "Okur"}, {name: "echo, Readeck's go-readability, html-to-markdown"}, {name: "echo, go-shiori/go-readability, html-to-markdown"}}
	for i, command := range [][]string{{l.binary, "serve", allowLoopback}, {os.Args[0], "--peer=readeck"}, {os.Args[0], "--peer=shiori"}} {
		if contenders[i].process, err = l.start(command[0], command[1:]...); err != nil {
			return err
		}
		defer contenders[i].stop()
	}
	for range rounds {
		for _, c := range contenders {
			if err := l.load(c, pages); err != nil {
				return err
			}
		}
	}
	heading("Pages a second through /extract", "Server", "Pages a second", "Okur's lead", "Median", "p99", "CPU a page")
	for _, c := range contenders {
		row(c.name, c.perSecond(), contenders[0].perSecond()/c.perSecond(), c.calls.percentile(50), c.calls.percentile(99), c.stop()/time.Duration(len(c.calls)))
	}
	return nil
}

func (l *lab) shuffledPages() ([]int, error) {
	okur, err := l.startOkur()
	if err != nil {
		return nil, err
	}
	defer okur.stop()
	pages, err := l.readablePages(okur)
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(pages), func(i, j int) { pages[i], pages[j] = pages[j], pages[i] })
	return pages, err
}

// load has 8 callers ask for each page once.
func (l *lab) load(c *contender, pages []int) error {
	calls := make(times, len(pages))
	var callers errgroup.Group
	callers.SetLimit(8)
	start := time.Now()
	for i, page := range pages {
		callers.Go(func() error {
			asked := time.Now()
			err := l.extract(c.process, fields{"urls": l.pageURL(i, page)})
			calls[i] = time.Since(asked)
			return err
		})
	}
	err := callers.Wait()
	c.calls, c.elapsed = append(c.calls, calls...), c.elapsed+time.Since(start)
	return err
}
