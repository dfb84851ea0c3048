#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# The installed completions, by pressing Tab in each shell on a terminal.

# shellcheck source=regress/install/common.sh
. "$(atf_get_srcdir)/common.sh"

# What is typed after "pctr ", and what Tab adds to it.
lines() {
	cat <<-'END'
	--vers|ion
	-F js|on
	-PF pr|om
	-Fcs|v
	-d dr|iver
	-g topd|own
	-g ./my-s|et.set
	-l -T sapph|irerapids
	-T ./my-t|able.tbl
	-o my-t|able.tbl
	-s context-sw|itches
	-u -s cs,major-f|aults
	-s cs:u,major-f|aults
	-scs,major-f|aults
	-n -T skylake -s cs,BR_MISP_RETIRED.COND|ITIONAL
	-n -Tskylake -s BR_MISP_RETIRED.COND|ITIONAL
	-n -T p4 -s BPU_FETCH_REQUEST:TC|MISS
	-T k8 -s 0 -f RETIRED_FAR_CONTROL|_TRANSFERS
	-l major-f|aults
	-s cs:u -r 3 my-comm|and
	-a my-command -s my-t|able.tbl
	-a pctr -F js|on
	-b true ::: my-comm|and
	-x my-comm|
	-w my-t|
	END
	# The longest name of this CPU's own is the start of no other.
	"$PCTR" -l -F csv | awk -F , '/,table,/ && !/^"/ &&
	    length($1) > length(name) { name = $1 }
	    END { print name }' >longest
	sed -n 's/.*/-s cs,&|/p' longest | sed 's/\(.\)|$/|\1/' >own
	[ "$("$PCTR" -l -F csv | grep -ci "^$(sed 's/.$//' longest)")" != 1 ] ||
	    cat own
}

# press_tab command: the shell's Control-T must move its line to the file "got".
press_tab() {
	top_make install PREFIX="$PWD/p" || atf_fail "make install failed"
	export PATH="$PWD/p/bin:$PATH" XDG_DATA_DIRS="$PWD/p/share" TERM=vt100
	touch my-set.set my-table.tbl
	cp /bin/true p/bin/my-command
	lines >table
	sed 's/^/pctr /; s/|//' table >expected
	{
		# Keys typed before the line editor starts would be cooked.
		for _ in $(seq 600); do
			[ ! -e ready ] || break
			sleep 0.1
		done
		awk -F '|' '{ printf "pctr %s\t\024", $1 }' table
		printf 'exit\r'
	} | SHELL=/bin/sh timeout 200 script -qec "$1" /dev/null >screen
	atf_check -o save:trimmed sed 's/ *$//' got
	atf_check diff expected trimmed
}

# Every option in the program's getopt string must be in the file $1.
offers_all_options() {
	sed -n '/^#define LETTERS/,/[^\\]$/s/[^"]*"\(.*\)".*/\1/p' \
	    "$TOP/usr.bin/pctr/options.c" | grep -o '[A-Za-z]' | sed 's/^/-/' |
	    sort >letters
	atf_check test -s letters
	atf_check -o file:letters -x "grep -x -e -. $1 | sort -u"
}

test_case bash
bash_body() {
	cat >rc <<-'END'
	. /usr/share/bash-completion/bash_completion
	keep() {
		printf '%s\n' "$READLINE_LINE" >>got
		READLINE_LINE=
	}
	bind -x '"\C-t": keep'
	offer() {
		COMP_WORDS=(pctr "$@") COMP_CWORD=$# COMP_LINE="pctr $*"
		COMP_POINT=${#COMP_LINE} COMPREPLY=()
		_pctr pctr "${!#}"
		printf '%s\n' "${COMPREPLY[@]}"
	}
	trap 'offer - >options; offer -C 0, >cpus
	    offer -T skylake -s br_misp_retired.cond >lower' EXIT
	PS1='$(touch ready)'
	END
	press_tab 'bash --rcfile rc -i'
	offers_all_options options
	atf_check grep -qx 0,0 cpus
	atf_check -o inline:'br_misp_retired.conditional\n' cat lower
}

test_case zsh
zsh_body() {
	cat >.zshrc <<-'END'
	fpath=($PWD/p/share/zsh/site-functions $fpath)
	autoload -U compinit && compinit -u -D
	keep() { print -r -- $BUFFER >>got; BUFFER= }
	zle-line-init() { touch ready }
	zle -N keep
	zle -N zle-line-init
	bindkey -e
	bindkey '^T' keep
	END
	export ZDOTDIR="$PWD"
	press_tab 'zsh -d -i'
	grep -o -e '-[A-Za-z][+[,]' p/share/zsh/site-functions/_pctr |
	    cut -c 1-2 >options
	offers_all_options options
}

test_case fish
fish_body() {
	export XDG_CONFIG_HOME="$PWD/config" XDG_DATA_HOME="$PWD/data"
	# Without this directory fish would start reading all the manuals.
	mkdir -p config/fish data/fish/generated_completions
	cat >config/fish/config.fish <<-'END'
	set fish_autosuggestion_enabled 0
	bind \ct 'commandline >>got; commandline ""'
	function fish_prompt; touch ready; end
	END
	press_tab 'fish -i'
	fish -c 'complete -C "pctr -"' | cut -f 1 >options
	offers_all_options options
	atf_check -o match:'^0,0[[:space:]]' fish -c 'complete -C "pctr -C 0,"'
}
