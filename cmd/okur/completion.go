package main

import (
	"fmt"

	"github.com/posener/complete"
)

type completionCommand struct {
	Shell string `arg:"" enum:"bash,zsh,fish" help:"${enum}."`
}

func (completionCommand) Help() string {
	return `Example:

    okur completion bash >> ~/.bashrc
    okur completion fish > ~/.config/fish/completions/okur.fish`
}

// Run prints a line that has the shell ask okur itself, with COMP_LINE set.
func (c *completionCommand) Run() error {
	lines := map[string]string{
		"bash": "complete -C okur okur",
		"zsh":  "autoload -U +X bashcompinit && bashcompinit && complete -C okur okur",
		"fish": "complete -c okur -f -a '(env COMP_LINE=(commandline -cp) okur)'",
	}
	_, err := fmt.Println(lines[c.Shell])
	return err
}

func predictors() map[string]complete.Predictor {
	return map[string]complete.Predictor{
		"file":   complete.PredictFiles("*"),
		"format": complete.PredictSet("markdown", "text"),
		"scope":  complete.PredictSet("main", "article", "page", "head", "links"),
		"render": complete.PredictSet("auto", "never"),
		"period": complete.PredictSet("day", "week", "month", "year"),
	}
}
