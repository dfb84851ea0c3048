# shellcheck shell=bash
# SPDX-License-Identifier: ISC
# Completion of pctr(1), for bash with bash-completion.

# The functions share the variables of _pctr.

# Offer each line of the input that continues $1, the end of the current word.
# Names are taken in any case, so they are offered in the case being typed.
_pctr_offer() {
	local name spelling

	while IFS= read -r name; do
		for spelling in "$name" "${name,,}" "${name^^}"; do
			[[ $spelling == "$1"* ]] || continue
			COMPREPLY+=("${cur%"$1"}$spelling")
			break
		done
	done
}

# Masks are found by what precedes the colon, and tracepoints by the whole.
_pctr_events() {
	local stem=${cur##*[,\{]}
	local -a list=("$pctr" ${table:+-T "$table"} -F csv -l --)

	_pctr_offer "$stem" < <({
		"${list[@]}" ${stem:+"${stem%%:*}"}
		[[ $stem != *:* ]] || "${list[@]}" "$stem"
	} 2>/dev/null |
	    sed -n '1d; /,sampled,/d; s|^\([[:alnum:]_.:/-]*\),.*|\1|p')
	__ltrim_colon_completions "$cur"
}

# A table or a set: a built-in one, or else a file.
_pctr_listed() {
	mapfile -t COMPREPLY < <("$pctr" -F csv -L 2>/dev/null |
	    awk -F , -v kind="$1" -v stem="$cur" \
	    '$1 == kind && substr($2, 1, length(stem)) == stem { print $2 }')
	((${#COMPREPLY[@]} > 0)) || _filedir
}

_pctr_argument() {
	local -a found

	case $1 in
	s | f) _pctr_events ;;
	T) _pctr_listed table ;;
	g) _pctr_listed set ;;
	o) _filedir ;;
	p) _pids ;;
	d) mapfile -t COMPREPLY < <(compgen -W 'driver perf' -- "$cur") ;;
	F) mapfile -t COMPREPLY < <(compgen -W 'text csv json prom' -- "$cur") ;;
	C)
		found=(/sys/devices/system/cpu/cpu[0-9]*)
		_pctr_offer "${cur##*[,-]}" < <(printf '%s\n' "${found[@]##*cpu}")
		;;
	G)
		compopt -o filenames -o nospace
		mapfile -t COMPREPLY < <(cd /sys/fs/cgroup 2>/dev/null &&
		    compgen -d -S / -- "$cur")
		;;
	esac
}

# Complete the command that starts at words[$1], or after the last ":::".
_pctr_command() {
	local i start=$1 before='' joined=''

	for ((i = start; i < cword; i++)); do
		[[ $flags == *b* && ${words[i]} == ::: ]] && start=$((i + 1))
	done
	# COMP_WORDS is also split at colons and equals signs.
	printf -v before %s "${words[@]:0:start}"
	for ((i = 0; i < COMP_CWORD && ${#joined} < ${#before}; i++)); do
		joined+=${COMP_WORDS[i]}
	done
	_command_offset "$i"
}

_pctr() {
	# shellcheck disable=SC2034
	local cur prev words cword
	local i pctr table='' flags='' letter value attached
	local valued='^-([^CdFfGgmNopRrsTtWw-]*)([CdFfGgmNopRrsTtWw])(.*)'

	_init_completion -n := || return
	pctr=${words[0]/#\~\//$HOME/}
	for ((i = 1; i <= cword; i++)); do
		if [[ ${words[i]} =~ $valued ]]; then
			flags+=${BASH_REMATCH[1]}
			letter=${BASH_REMATCH[2]} value=${BASH_REMATCH[3]}
			attached=${words[i]%"$value"}
			if [[ -z $value ]] && ((i < cword)); then
				value=${words[++i]} attached=
			fi
			[[ $letter == T ]] && ((i < cword)) && table=$value
			((i == cword)) || continue
			cur=${cur#"$attached"}
			[[ $attached && -z $cur ]] && COMPREPLY=("$attached") &&
			    return
			_pctr_argument "$letter"
			[[ $cur == *:* ]] || COMPREPLY=("${COMPREPLY[@]/#/$attached}")
			return
		elif [[ ${words[i]} != -* ]]; then
			break
		elif ((i == cword)); then
			mapfile -t COMPREPLY < <(compgen -W '--help --version
			    -{A,a,b,C,c,d,E,e,F,f,G,g,h,I,i,k,L,l,M,m,N,n,O,o,P,p}
			    -{R,r,S,s,T,t,u,V,v,W,w,X,x,z}' -- "$cur")
			return
		elif [[ ${words[i]} == -- ]]; then
			((i++))
			break
		else
			flags+=${words[i]}
		fi
	done
	case $flags in
	*l*) _pctr_events ;;
	*[Lnvxz]*) ;;
	*) _pctr_command "$i" ;;
	esac
}

complete -F _pctr pctr
