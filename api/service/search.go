package service

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/okur-reader/okur/internal/search"
	"github.com/okur-reader/okur/reader"
)

// StrictPagesPerHost is how many pages of one host a search reads at the strict pace.
const StrictPagesPerHost = 3

// A Hit is one search result. Its Text is the page's whole text, if that was asked for.
type Hit struct {
	Result
	Title     string
	Snippet   string
	Published string
	// Content is the page's best passages, or else the snippet.
	Content string
	Score   float64
	// keptSnippet is the snippet as it stands in Content beside the passages, if it does.
	keptSnippet string
}

// A SearchAnswer lists the hits in the provider's order.
type SearchAnswer struct {
	Query      string
	Provider   string
	Hits       []Hit
	RawContent bool
	Notes      []string
}

// Search asks the provider, then reads the top results.
func (s *Service) Search(ctx context.Context, request SearchRequest) (*SearchAnswer, error) {
	settings, err := request.settle(time.Now())
	if err != nil {
		return nil, err
	}
	settings.read.Reserve = settings.writingMemory
	ctx, j, end, err := s.admit(ctx, 1, settings.readPages)
	if err != nil {
		return nil, err
	}
	defer end()
	ctx, cancel := j.context(ctx, settings.timeout)
	defer cancel()

	found, err := j.askProvider(ctx, settings.provider)
	if err != nil {
		return nil, err
	}
	answer := &SearchAnswer{
		Query:      request.Query,
		Provider:   s.Searcher.Name(),
		Hits:       s.list(found.Hits, settings.listed),
		RawContent: settings.whole,
		Notes:      append(settings.notes, found.Notes...),
	}
	read := j.readTop(ctx, answer.Hits, settings)
	if Evicted(ctx) {
		return nil, errNoMemory
	}

	written := j.timed(StageWrite)
	settings.writeHits(ctx, answer, found.TimeFilterIgnored, j.logger)
	written()
	j.logCall(ctx, "search", settings.query, read)
	return answer, nil
}

func (j *job) askProvider(ctx context.Context, query search.Query) (search.Results, error) {
	defer j.timed(StageSearch)()
	found, err := j.Searcher.Search(ctx, query)
	if errors.Is(err, search.ErrInvalidQuery) {
		return found, Invalid("%v", err)
	}
	if j.Hooks.Search != nil {
		j.Hooks.Search(j.call.Key.Name, j.Searcher.Name(), err != nil)
	}
	if err != nil {
		j.logger.Warn("search provider failed", "error", err)
		return found, &Error{Cause: ProviderFailed, Message: err.Error()}
	}
	return found, nil
}

// list returns up to limit hits, with the operator's site rules applied.
func (s *Service) list(found []search.Hit, limit int) []Hit {
	hits := make([]Hit, 0, limit)
	for _, f := range found {
		hit := Hit{Result: Result{URL: f.URL}, Title: f.Title, Snippet: f.Snippet, Published: f.Published}
		if u, err := reader.ParseURL(f.URL); err == nil {
			rule := s.Reader.SiteRule(u)
			if rule.Block {
				continue
			}
			if hit.Refusal = rule.Refusal(); hit.Refusal != nil {
				hit.Snippet, hit.Published = "", ""
			}
		}
		if hits = append(hits, hit); len(hits) == limit {
			break
		}
	}
	return hits
}

// readTop reads hits from the top until enough are read, the next taking the
// place of one that fails. It returns how many were read.
func (j *job) readTop(ctx context.Context, hits []Hit, settings searchSettings) (read int) {
	candidates := j.candidates(hits)
	var readers sync.WaitGroup
	for range settings.readPages {
		readers.Go(func() {
			for hit := range candidates {
				if hit.Result = j.prepare(ctx, settings.settings, j.read(ctx, hit.URL, settings.read)); hit.Page != nil || ctx.Err() != nil {
					return
				}
			}
		})
	}
	readers.Wait()
	for i := range hits {
		if hits[i].Page != nil {
			read++
		}
	}
	return read
}

// candidates queues the hits that may be tried, in order.
func (j *job) candidates(hits []Hit) <-chan *Hit {
	queue := make(chan *Hit, MaxPages)
	defer close(queue)
	perHost := map[string]int{}
	for i := 0; i < len(hits) && len(queue) < MaxPages; i++ {
		host := hostOf(hits[i].URL)
		if hits[i].Refusal == nil && (!j.Reader.Strict() || perHost[host] < StrictPagesPerHost) {
			perHost[host]++
			queue <- &hits[i]
		}
	}
	return queue
}
