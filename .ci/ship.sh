# What .ci/container and .ci/release share. It is sourced, in the checkout.
# shellcheck shell=bash

work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT

step() { printf '\n== %s (at %d s)\n' "$1" $SECONDS; }

fail() {
	echo "$0: $1" >&2
	exit 1
}

# from_debian installs the packages whose programs, of the same name, are missing.
from_debian() {
	local missing=()
	for program; do
		type -P "$program" >/dev/null || missing+=("$program")
	done
	if ((${#missing[@]})); then
		apt-get update -qq
		DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
	fi
}

# from_conda installs a missing program for this run. It fails without micromamba.
from_conda() {
	type -P "$1" >/dev/null && return
	command -v micromamba >/dev/null && micromamba create -y -q -p "$work/$1" -c conda-forge "$1" && PATH=$PATH:$work/$1/bin
}
