#!/usr/bin/env atf-sh
# SPDX-License-Identifier: ISC
# What -n, -l and -L print.

# shellcheck source=regress/lib.sh
. "$(atf_get_srcdir)/../lib.sh"

# rows expected keys args: the keys of each JSON row, with blanks between.
rows() {
	expected=$1 keys=$2
	shift 2
	atf_check -o save:rows "$PCTR" -F json "$@"
	atf_check -o inline:"$expected" \
	    jq -r "[$keys] | map(. // \"-\" | tostring) | join(\" \")" rows
}

test_case names_a_raw_code
names_a_raw_code_body() {
	atf_check -o match:op_cache_hit_miss.op_cache_hit \
	    "$PCTR" -n -T amdzen3 -s r20000038f
	rows 'r20000038f op_cache_hit_miss.op_cache_hit 0x20043038f\n' \
	    .event,.name,.selector -n -T amdzen3 -s r20000038f
}

test_case plan_rows
plan_rows_body() {
	keys=.counter,.group,.raw,.extra,.selector
	rows '0 0 0xc5 - 0x4100c5\n4 0 0xc0 - 0x3\n- 0 0x2 - -\n' "$keys" \
	    -n -T skylake -s branch-misses:u,instructions,page-faults
	rows '0 0 0x1c6 0x12 0x4301c6\n' "$keys" \
	    -n -T skylake -s FRONTEND_RETIRED.L1I_MISS
	rows '0 0 0xc1 - 0x4300c1\n0 1 0x10 - 0x430010\n' "$keys" \
	    -n -T p6 -s FLOPS,FP_COMP_OPS_EXE
	rows '0 0 0x20003c - 0x63003c\n' "$keys" -n -T skylake -s r20003c
	rows '2 0 0x3515e - -\n' "$keys" -n -T power8 -s PM_MRK_BACK_BR_CMPL
	rows '0xc001808 0x3b000 -\n' .escr,.cccr,.selector \
	    -n -T p4 -s BRANCH_RETIRED:0xc:1:0
	rows 'cpu_core 0xc5\ncpu_atom 0xc5\n' .pmu,.raw \
	    -n -T alderlake -s branch-misses
}

test_case plan_text
plan_text_body() {
	cat > expected <<-EOF
	group 0:
	 ctr0 = 004100c1  [---u c1 00 FLOPS]  flops:u
	    -   software type 1 config 0x3  [--ku context-switches]  cs
	group 1:
	 ctr0 = 00430010  [--ku 10 00 FP_COMP_OPS_EXE]
	EOF
	atf_check -o file:expected \
	    "$PCTR" -n -T p6 -s flops:u,FP_COMP_OPS_EXE,cs
}

test_case group_that_cannot_fit_prints_nothing
group_that_cannot_fit_prints_nothing_body() {
	atf_check -s exit:1 -e match:'MUL and DIV need 2 counters' \
	    "$PCTR" -n -T p6 -s 'cs,{MUL,DIV}'
}

test_case list_text
list_text_body() {
	atf_check -o match:'^10  FP_COMP_OPS_EXE  \(ctr0 only\)$' \
	    -o match:'^28  L2_IFETCH  \(MESI\)' \
	    -o match:'^62  BUS_DRDY_CLOCKS  \(A\)' \
	    -o match:'^      :M \(08\) ' -o not-match:page-faults \
	    "$PCTR" -T p6 -l
	atf_check -o match:'^cd  MEM_TRANS.*\(sampling only\)' \
	    "$PCTR" -T skylake -l load_latency
	atf_check -o match:'^cpu_atom:$' "$PCTR" -T alderlake -l
	atf_check -o match:'^context-switches  \(or cs\)$' "$PCTR" -l
}

test_case list_matches
list_matches_body() {
	rows 'L2_RQSTS.MISS 0x3f24\n' .event,.raw -T skylake -l l2-rqsts_MISS
	rows 'L2_RQSTS.RFO_HIT\nL2_RQSTS.RFO_MISS\n' .event \
	    -T skylake -l 'l2_rqsts.rfo*'
	rows 'major-faults\n' .event -l 'WAIT FOR STORAGE'
	atf_check -o match:'^L2_LD:EXCL_PREFETCH,0x4f29,' -o not-match:M_STATE \
	    "$PCTR" -F csv -T core2 -l excl_prefetch
	atf_check -s exit:1 -e match:'no event matches' "$PCTR" -l zzzzz
}

# finds table words event
finds() {
	atf_check -o match:"^$3," "$PCTR" -F csv -T "$1" -l "$2"
}

test_case list_knows_the_terms_of_art
list_knows_the_terms_of_art_body() {
	finds skylake mispredict BR_MISP_RETIRED.ALL_BRANCHES
	finds skylake mispredict BR_MISP_RETIRED.NEAR_TAKEN
	finds skylake flops FP_ARITH_INST_RETIRED.SCALAR_DOUBLE
	finds skylake llc LONGEST_LAT_CACHE.MISS
	finds skylake evict L2_LINES_OUT.SILENT
	finds skylake snoop MEM_LOAD_L3_HIT_RETIRED.XSNP_HITM
	finds amdzen4 'branch mispredict' ex_ret_brn_misp
	finds power9 mispredict PM_BR_MPRED_CMPL
	finds neoverse-n1 'tlb miss' L1D_TLB_REFILL
	finds neoverse-n1 simd ASE_SPEC
	finds p6 mispredict BR_MISS_PRED_RETIRED
}

test_case list_keeps_a_tables_text_harmless
list_keeps_a_tables_text_harmless_body() {
	printf '%s\n' 'pctr-table 1' 'family p6' 'section cpu general=2' \
	    'event A 0x01 -- =say "so", twice' > t.tbl
	atf_check -o match:"^A,0x1,\"'=say \"\"so\"\", twice\"," \
	    "$PCTR" -T ./t.tbl -F csv -l
}

test_case tables_and_sets
tables_and_sets_body() {
	atf_check -o match:'^  skylake  ' -o match:'^  default  ' "$PCTR" -L
	atf_check -s exit:1 -e match:'did you mean amdzen3' "$PCTR" -l -T zen3
	atf_check -s exit:1 -e match:'did you mean atom' "$PCTR" -l -T bonnell
}
