#compdef pctr
# SPDX-License-Identifier: ISC

# Turn the rows of "name,something,description" in $rows into name:description.
_pctr_describe() {
	local row text
	local -a items

	for row in $rows; do
		text=${row#*,*,}
		[[ $text == \"* ]] && text=${${text#\"}%%\"*} || text=${text%%,*}
		items+=("${${row%%,*}//:/\\:}:${text%$'\r'}")
	done
	_describe -t $1 $1 items "${@:2}"
}

_pctr_events() {
	local pattern
	local -a rows table

	compset -P '*[,\{]'
	(( $+opt_args[-T] )) && table=(-T ${(Q)opt_args[-T]})
	# Masks are found by what precedes the colon, tracepoints by the whole.
	for pattern in "${${(Q)PREFIX}%%:*}" ${(M)${(Q)PREFIX}:#*:*}; do
		rows+=(${(f)"$($pctr $table -F csv -l -- $pattern 2>/dev/null)"})
	done
	rows=(${rows:#(event,*|*,sampled,*|\"*)})
	_pctr_describe event -M 'm:{a-zA-Z}={A-Za-z}' -r ', '
}

# A table or a set: a built-in one, or else a file.
_pctr_listed() {
	local -a rows

	rows=(${(f)"$($pctr -F csv -L 2>/dev/null)"})
	rows=(${${${(M)rows:#$1,*}#*,}/,/,,})
	_pctr_describe $1 || _files
}

_pctr_cpus() {
	local -a cpus expl

	compset -P '*[,-]'
	cpus=(/sys/devices/system/cpu/cpu<->(N:t))
	_wanted cpus expl CPU compadd -- ${cpus#cpu}
}

_pctr_operands() {
	if (( $+opt_args[-l] )); then
		_pctr_events
		return
	fi
	(( $+opt_args[-b] )) && compset -N ':::'
	_normal
}

_pctr() {
	local pctr=${~${(Q)words[1]}}

	_arguments -s -S -A '-*' \
	    '-A[count any bus agent]' \
	    '(-G -p)-a[count the whole machine]' \
	    '-b[compare commands]' \
	    '-C+[only on these CPUs]: :_pctr_cpus' \
	    '-c[count cycles, on a Pentium]' \
	    '-d+[source of hardware events]:source:(driver perf)' \
	    '-E[exclusive cache lines]' \
	    '-e[detect edges]' \
	    '-F+[output format]:format:(text csv json prom)' \
	    '-f+[code or name of the event for a counter]: :_pctr_events' \
	    '(-a -p)-G+[count a cgroup]:cgroup:_files -/ -W /sys/fs/cgroup' \
	    '*-g+[name a set of events]: :{_pctr_listed set}' \
	    '(- *)'{-h,--help}'[summarize the options]' \
	    '-I[invalid cache lines]' \
	    '-i[invert the threshold]' \
	    '-k[kernel mode only]' \
	    '(*)-L[list tables and sets]' \
	    '-l[list events]' \
	    '-M[modified cache lines]' \
	    '-m+[unit mask]:mask in hex:' \
	    '-N+[stop after so many intervals]:count:' \
	    '(*)-n[show what would be programmed]' \
	    '-O[wait for the processes that outlive the command]' \
	    '-o+[print to a file]:file:_files' \
	    '-P[a row for each CPU]' \
	    '(-a -G)-p+[count a process]:process:_pids' \
	    '-R+[fail if the first event rose by more]:percent:' \
	    '-r+[repeat the command]:runs:' \
	    '-S[shared cache lines]' \
	    '*-s+[name events]: :_pctr_events' \
	    '-T+[use another table]: :{_pctr_listed table}' \
	    '-t+[threshold]:occurrences in a cycle:' \
	    '-u[user mode only]' \
	    '(- *)'{-V,--version}'[print the version]' \
	    '(*)-v[explain this machine]' \
	    '-W+[warm up first]:runs:' \
	    '-w+[print the increase at intervals]:seconds:' \
	    '-X[rerun instead of multiplexing]' \
	    '(-z *)-x[stop standing counters]' \
	    '(-x *)-z[zero standing counters]' \
	    '*:: :_pctr_operands'
}

_pctr "$@"
