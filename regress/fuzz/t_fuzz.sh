#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# A short run of each fuzz target from its seeds, with every past finding.

# shellcheck source=regress/lib.sh
. "$(atf_get_srcdir)/../lib.sh"

quick() {
	atf_check -o ignore -e match:"^Done $2 runs" \
	    sh "$(atf_get_srcdir)/run" "$1" work -seed=1 -runs="$2"
}

test_case event
event_body() { quick event 4000; }

test_case table
table_body() { quick table 2000; }

test_case set
set_body() { quick set 1000; }

test_case rabbit
rabbit_body() { quick rabbit 2000; }

test_case import
import_body() { quick import 300; }

test_case wire
wire_body() { quick wire 20000; }
