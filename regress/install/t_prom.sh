#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# pctr -F prom -o, judged by promtool and by node_exporter.

# shellcheck source=regress/install/common.sh
. "$(atf_get_srcdir)/common.sh"

write() {
	atf_check "$PCTR" -d perf "$@" -F prom -o text/pctr.prom
}

# standing event ...
standing() {
	cached prometheus
	private_keeper
	mkdir text
	for event; do
		atf_check "$PCTR" -d perf -s "$event"
	done
}

promtool_agrees() {
	atf_check "$CACHED/promtool" check metrics <text/pctr.prom
}

# The kernel picks the port, and the server's log names it.
start_exporter() {
	"$CACHED/prometheus-node-exporter" --web.listen-address=127.0.0.1:0 \
	    --web.disable-exporter-metrics --collector.disable-defaults \
	    --collector.textfile --collector.textfile.directory=text >log 2>&1 &
	echo $! >exporter.pid
	for _ in $(seq 600); do
		address=$(grep -o -m 1 '127\.0\.0\.1:[1-9][0-9]*' log) && return
		sleep 0.1
	done
	atf_fail "node_exporter did not start: $(cat log)"
}

stop_exporter() {
	[ ! -f exporter.pid ] || kill "$(cat exporter.pid)" || true
	stop_keeper
}

scrape() {
	atf_check -o save:scraped curl -q -fsS --noproxy '*' \
	    "http://$address/metrics"
	atf_check grep -qx 'node_textfile_scrape_error 0' scraped
}

# faults file: the page faults in it.
faults() {
	awk '/^pctr_events_total.*"page-faults"/ { n += $NF }
	    END { printf "%.0f\n", n }' "$1"
}

test_case exporter cleanup
exporter_body() {
	standing page-faults cs cpu-clock minor-faults:u
	start_exporter
	last=0
	for flag in -dperf -P; do
		write "$flag"
		promtool_agrees
		scrape
		atf_check grep -qx '# TYPE pctr_events_total counter' scraped
		atf_check_equal "$(grep -c ^pctr_ text/pctr.prom)" \
		    "$(grep -c ^pctr_ scraped)"
		atf_check_equal "$(faults text/pctr.prom)" "$(faults scraped)"
		atf_check test "$(faults scraped)" -gt "$last"
		last=$(faults scraped)
	done
	# With none standing the series end.
	stop_keeper
	atf_check -e ignore "$PCTR" -d perf -F prom -o text/pctr.prom
	scrape
	atf_check -s exit:1 grep ^pctr_ scraped
}
exporter_cleanup() {
	stop_exporter
}

# Each name comes out of the exporter as one label.
test_case label_text cleanup
label_text_body() {
	standing
	i=0
	while IFS='|' read -r name label; do
		# shellcheck disable=SC2059
		event="software/config=$((i += 1)),name=$(printf "$name")/"
		atf_check "$PCTR" -d perf -s "$event" </dev/null
		printf 'event="%s"\n' "$label" >>expected
	done <<-'END'
	'a"b'|a\"b
	'back\\slash\\'|back\\slash\\
	'x",job="y"} 1 #'|x\",job=\"y\"} 1 #
	'caf\303\251'|café
	'two\nlines'|two lines
	'bad\377byte'|bad?byte
	'esc\033x'|esc?x
	END
	write
	promtool_agrees
	start_exporter
	scrape
	grep ^pctr_events_total scraped >series
	cat series
	atf_check_equal "$(wc -l <expected)" "$(wc -l <series)"
	atf_check -s exit:1 grep -vFf expected series
}
label_text_cleanup() {
	stop_exporter
}

test_case atomic cleanup
atomic_body() {
	standing page-faults cs
	write
	cp text/pctr.prom first
	exec 3<text/pctr.prom
	(
		for _ in $(seq 200); do
			"$PCTR" -d perf -F prom -o text/pctr.prom ||
			    touch failed
		done
		touch finished
	) &
	while :; do
		wc -l <text/pctr.prom >>seen
		echo text/*.prom >>names
		[ ! -e finished ] || break
	done
	wait
	atf_check test ! -e failed
	atf_check -o inline:"$(wc -l <first)\n" sort -u seen
	atf_check -o inline:'text/pctr.prom\n' sort -u names
	atf_check -o inline:'pctr.prom\n' ls -A text
	# One who opened it before still has the old one, whole.
	atf_check -o file:first cat <&3
	atf_check test "$(faults text/pctr.prom)" -gt "$(faults first)"
}
atomic_cleanup() {
	stop_keeper
}

test_case file_mode cleanup
file_mode_body() {
	standing page-faults
	umask 022
	write
	atf_check -o inline:'644\n' stat -c %a text/pctr.prom
	chown 1:2 text/pctr.prom
	chmod 640 text/pctr.prom
	write
	atf_check -o inline:'640 1:2\n' stat -c '%a %u:%g' text/pctr.prom
	atf_check -s exit:1 -e match:'^pctr: none/pctr.prom: ' \
	    "$PCTR" -d perf -F prom -o none/pctr.prom
}
file_mode_cleanup() {
	stop_keeper
}
