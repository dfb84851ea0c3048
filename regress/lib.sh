# shellcheck shell=sh
# Sourced by every shell test: . "$(atf_get_srcdir)/../lib.sh"

TOP=$(cd "$(atf_get_srcdir)/../.." && pwd)
PCTR=$TOP/usr.bin/pctr/pctr
export TOP PCTR

# test_case name: declare a case whose body is name_body.
CASES=
test_case() {
	atf_test_case "$@"
	CASES="$CASES $1"
}

# Every declared case runs: none can be forgotten here.
atf_init_test_cases() {
	for name in $CASES; do
		atf_add_test_case "$name"
	done
}
