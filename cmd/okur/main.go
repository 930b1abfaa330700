// Command okur reads web pages for AI agents: as a server, as MCP tools, or
// from the command line.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"log/slog"
	"os"
	"os/signal"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
	"github.com/willabides/kongplete"

	"github.com/okur-reader/okur/api/service"
)

// version is set by a release build.
var version = "1.0.0"

// Exit statuses.
const (
	exitNotRead = 1
	exitUsage   = 2
)

// errNotRead ends a command that has already said what it could not read.
var errNotRead = errors.New("something was not read")

// A usageError is a fault in the flags or in a file that they name.
type usageError struct{ error }

func usage(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

type command struct {
	name  string
	flags any
	help  string
}

func commands() []command {
	return []command{
		{"serve", &serveCommand{}, "Serve the HTTP API, MCP, the playground and the bot page."},
		{"read", &readCommand{}, "Print pages as Markdown."},
		{"search", &searchCommand{}, "Search the web and print the best passages."},
		{"convert", &convertCommand{}, "Print local files as Markdown, with no network."},
		{"check", &checkCommand{}, "Say whether Okur would read a URL, and which rule decides."},
		{"demo", &demoCommand{}, "Serve, with a sample site that shows every outcome offline."},
		{"mcp", &mcpCommand{}, "Speak MCP on standard input and output."},
		{"keygen", &keygenCommand{}, "Write a key for signing requests."},
		{"verify", &verifyCommand{}, "Check whether a visitor's address is this Okur's."},
		{"completion", &completionCommand{}, "Print the line that makes a shell complete okur's commands."},
	}
}

// newParser builds only the command that arguments name, if they name one,
// because building the others' flags slows start-up and takes memory.
func newParser(arguments ...string) *kong.Kong {
	known := commands()
	if i := slices.IndexFunc(known, func(c command) bool { return len(arguments) > 0 && c.name == arguments[0] }); i >= 0 {
		known = known[i : i+1]
	}
	options := []kong.Option{
		kong.Name("okur"),
		kong.Description("Okur reads web pages for AI agents. It asks each site first, says who it is, and returns clean Markdown.\n\n" +
			"Every flag is also an environment variable. The exit status is 0 if all was read, 1 if something was not, and 2 for wrong usage."),
		kong.DefaultEnvars("OKUR"),
		kong.Vars{"version": "okur " + version, "pages_in_flight": fmt.Sprint(service.DefaultPagesInFlight)},
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
	}
	for _, c := range known {
		options = append(options, kong.DynamicCommand(c.name, c.help, "", c.flags))
	}
	return kong.Must(&struct {
		Version kong.VersionFlag `env:"-" help:"Print the version."`
	}{}, options...)
}

func main() {
	dropEmptyVariables()
	arguments := os.Args[1:]
	if os.Getenv("COMP_LINE") != "" {
		kongplete.Complete(newParser(), kongplete.WithPredictors(predictors()))
	}
	parsed, err := newParser(arguments...).Parse(arguments)
	if err != nil {
		fmt.Fprintf(os.Stderr, "okur: %v\nRun \"okur --help\" for usage.\n", err)
		os.Exit(exitUsage)
	}
	os.Exit(run(parsed))
}

// dropEmptyVariables makes OKUR_PACE= mean the default, since that is what a
// compose file or a shell passes on for a value that nobody set.
func dropEmptyVariables() {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "OKUR_") && strings.TrimSpace(value) == "" {
			_ = os.Unsetenv(name) // the name is one that exists
		}
	}
}

// silenceStandardLog keeps page text out of the log: net/http writes there
// whatever a site sends beyond the length that it declared.
func silenceStandardLog() {
	slog.SetDefault(slog.New(slog.NewTextHandler(os.Stderr, nil)))
	log.SetOutput(io.Discard)
}

func run(parsed *kong.Context) (status int) {
	tuneGC()
	silenceStandardLog()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second signal ends the process at once.
	context.AfterFunc(ctx, stop)
	parsed.BindTo(ctx, (*context.Context)(nil))

	err := parsed.Run()
	if err == nil {
		return 0
	}
	if !errors.Is(err, errNotRead) {
		fmt.Fprintln(os.Stderr, "okur:", err)
	}
	failed, isCall := errors.AsType[*service.Error](err)
	if _, isUsage := errors.AsType[usageError](err); isUsage || isCall && failed.Cause == service.BadRequest {
		return exitUsage
	}
	return exitNotRead
}

// tuneGC runs the garbage collector less often while the heap is small. Okur
// keeps almost nothing between pages, so by default Go would collect after
// every few of them.
func tuneGC() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(400)
	}
	if os.Getenv("GOMEMLIMIT") == "" {
		debug.SetMemoryLimit(460 << 20) // a little above what the bounds on memory allow together
	}
}
