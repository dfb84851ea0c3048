# SPDX-License-Identifier: ISC
# Completion of pctr(1).

# Print one thing about the words before the cursor: the table, the operands,
# or the form (list, count or other).
function __pctr_given -a what
	set -l words (commandline -opc)[2..]
	set -l flags A a b c E e h/help I i k L l M n O P S u V/version v \
	    X x z {C,d,F,f,G,g,m,N,o,p,R,r,s,T,t,W,w}=
	# The word at the cursor may be the argument of the last option.
	if argparse -s $flags -- $words 2>/dev/null
	else if argparse -s $flags -- $words '' 2>/dev/null
		set -f pending
	else
		return 1
	end
	switch $what
	case table
		string join \n -- -T$_flag_T
	case operands
		set -q argv[1]; and printf '%s\n' $argv
	case form
		if set -q pending
			echo other
		else if test -n "$_flag_L$_flag_n$_flag_v$_flag_x$_flag_z"
			echo other
		else if set -q _flag_l
			echo list
		else
			echo count
		end
	end
end

function __pctr_run
	set -l pctr (string replace -r '^~/' $HOME/ -- (commandline -opc)[1])
	command -q $pctr; and command $pctr -F csv $argv 2>/dev/null
end

# The word at the cursor, less an option that is joined to it.
function __pctr_word
	commandline -ct | string replace -r -- '^-[^Cfs]*[Cfs]' ''
end

function __pctr_events
	set -l word (__pctr_word | string trim -l -c \"\')
	set -l head (string match -r -- '^.*[,{]|' "$word")
	set -l stem (string match -r -- '[^,{]+$' "$word")
	set -l list __pctr_run (__pctr_given table) -l --
	# Masks are found by what precedes the colon, tracepoints by the whole.
	set -l rows ($list $stem)
	set -l event (string replace -rf -- ':.*' '' "$stem")
	and set -a rows ($list $event)
	printf '%s\n' "$head"(printf '%s\n' $rows |
	    string match -rv '^event,|,sampled,' |
	    string replace -rf '^([^",]+),[^,]*,(?|"([^"]*)|([^,]*)).*' '$1\t$2')
end

# A table or a set: a built-in one, or else a file.
function __pctr_listed -a kind
	set -l found (__pctr_run -L |
	    string replace -rf "^$kind,([^,]+),\"?([^\"\r]*).*" '$1\t$2')
	printf '%s\n' $found
	set -l word (commandline -ct | string replace -r -- '^-[^gT]*[gT]' '')
	string match -q -- "$word*" $found; or __fish_complete_path $word
end

function __pctr_cpus
	set -l head (__pctr_word | string match -r '^.*[,-]|')
	set -l cpus /sys/devices/system/cpu/cpu*
	string replace -rf '.*/cpu(\d+)$' "$head"'$1' $cpus
end

function __pctr_cgroups
	set -l word (commandline -ct | string replace -r -- '^-[^G]*G' '')
	string match -q '/*' -- $word; or set -l root /sys/fs/cgroup/
	set -l found "$root$word"*/
	string replace -r "^$root" '' -- $found
end

function __pctr_operands
	switch "$(__pctr_given form)"
	case list
		__pctr_events
	case count
		set -l command (__pctr_given operands)
		while set -l i (contains -i -- ::: $command)
			set -e command[1..$i]
		end
		complete -C (string join ' ' -- (string escape -- $command) \
		    "$(commandline -ct)")
	end
end

function __pctr_option -a letter text
	complete -c pctr -n 'not __pctr_given operands >/dev/null' -s $letter \
	    -d $text $argv[3..]
end

complete -c pctr -f -a '(__pctr_operands)'
__pctr_option A 'Count any bus agent'
__pctr_option a 'Count the whole machine'
__pctr_option b 'Compare commands'
__pctr_option C 'Only on these CPUs' -xa '(__pctr_cpus)'
__pctr_option c 'Count cycles, on a Pentium'
__pctr_option d 'Source of hardware events' -xa 'driver perf'
__pctr_option E 'Exclusive cache lines'
__pctr_option e 'Detect edges'
__pctr_option F 'Output format' -xa 'text csv json prom'
__pctr_option f 'Code or name of the event for a counter' -xa '(__pctr_events)'
__pctr_option G 'Count a cgroup' -xa '(__pctr_cgroups)'
__pctr_option g 'Name a set of events' -xa '(__pctr_listed set)'
__pctr_option h 'Summarize the options' -l help
__pctr_option I 'Invalid cache lines'
__pctr_option i 'Invert the threshold'
__pctr_option k 'Kernel mode only'
__pctr_option L 'List tables and sets'
__pctr_option l 'List events'
__pctr_option M 'Modified cache lines'
__pctr_option m 'Unit mask' -x
__pctr_option N 'Stop after so many intervals' -x
__pctr_option n 'Show what would be programmed'
__pctr_option O 'Wait for the processes that outlive the command'
__pctr_option o 'Print to a file' -rF
__pctr_option P 'A row for each CPU'
__pctr_option p 'Count a process' -xa '(__fish_complete_pids)'
__pctr_option R 'Fail if the first event rose by more percent' -x
__pctr_option r 'Repeat the command' -x
__pctr_option S 'Shared cache lines'
__pctr_option s 'Name events' -xa '(__pctr_events)'
__pctr_option T 'Use another table' -xa '(__pctr_listed table)'
__pctr_option t Threshold -x
__pctr_option u 'User mode only'
__pctr_option V 'Print the version' -l version
__pctr_option v 'Explain this machine'
__pctr_option W 'Warm up first' -x
__pctr_option w 'Print the increase at intervals' -x
__pctr_option X 'Rerun instead of multiplexing'
__pctr_option x 'Stop standing counters'
__pctr_option z 'Zero standing counters'
