/* SPDX-License-Identifier: ISC */

/* The figures are worked out by hand from the vendors' formulas. */

#include <fnmatch.h>
#include <math.h>
#include <string.h>

#include "formula.h"
#include "load.h"
#include "machine.h"
#include "plan.h"

#define SLOTS_CORES	"icelake* tigerlake rocketlake *rapids alderlake " \
			"meteorlake lunarlake arrowlake pantherlake novalake "
#define OLDER_CORES	"sandybridge jaketown ivy* broadwell* skylake* " \
			"cascadelakex "
#define NEWER_ATOMS	"*forest grandridge "
#define NEOVERSE	"neoverse-n[23]* neoverse-v[13] t410 "
#define TWO_COUNTERS	"p5 p6 pentium-m core"

static const struct {
	const char	*set, *tables;
} support[] = {
	{ "branch", "*" },
	{ "cache", "*" },
	{ "default", "*" },
	{ "flops", SLOTS_CORES OLDER_CORES NEWER_ATOMS NEOVERSE "core2 atom "
	    "p5 p54c p6 pentium-m amd10h amd15h amdzen* power9 power10 a64fx "
	    "monaka cortex-a710 cortex-x2" },
	{ "tlb", "*" },
	{ "topdown", SLOTS_CORES OLDER_CORES NEWER_ATOMS NEOVERSE "haswell* "
	    "goldmont* elkhartlake snowridgex alderlaken amdzen[4-9] hip08" },
};

static bool
listed(const char *name, const char *patterns)
{
	char	*rest = xstrdup(patterns);

	while (rest != NULL)
		if (fnmatch(strsep(&rest, " "), name, 0) == 0)
			return true;
	return false;
}

static void
load(const char *table, const char *set)
{
	if (table != NULL)
		use_table(table);
	ATF_REQUIRE_MSG(load_named(set) == 0, "%s", failure());
}

static void
check_refused(const char *set, const char *why)
{
	ATF_CHECK_MSG(load_named(set) == -1 && strstr(failure(), why) != NULL,
	    "%s: expected \"%s\"", set, why);
}

/* Under -T the machine is only a description, which a test may vary. */
static struct machine *
described(const char *table)
{
	use_table(table);
	return (struct machine *)machine();
}

static void
check_ratios_are_together(const char *table)
{
	const struct formula	*f;
	const struct step	*step;
	const struct event	*e, *first;
	size_t			 i;

	for (i = 0; i < metrics.n; i++) {
		f = metrics.v[i].formula;
		first = NULL;
		for (step = f->steps; step < f->steps + f->n; step++) {
			if (step->op != OP_EVENT || step->owner != i + 1 ||
			    (e = &events.v[step->event])->kind != EVENT_CORE)
				continue;
			if (first == NULL)
				first = e;
			ATF_CHECK_MSG(e->group == first->group, "%s: %s", table,
			    metrics.v[i].label);
		}
	}
}

CASE(every_set_on_every_table)
{
	struct table	 t;
	const char	*title;
	size_t		 i, k;
	unsigned int	 pass[EVENT_MAX], ngroups;

	ATF_REQUIRE(set_builtin(nitems(support), &title) == NULL);
	for (k = 0; k < nitems(support); k++) {
		ATF_REQUIRE_STREQ(support[k].set, set_builtin(k, &title));
		ATF_CHECK(*title != '\0');
		for (i = 0; table_at(i, &t); i++) {
			use_table(t.name);
			if (!listed(t.name, support[k].tables)) {
				check_refused(support[k].set,
				    xasprintf("not for this CPU (table %s)",
				    t.name));
				continue;
			}
			load(NULL, support[k].set);
			ATF_CHECK(metrics.n > 0);
			check_ratios_are_together(t.name);
			ngroups = events.ngroups;
			ATF_CHECK_MSG(plan_passes(&events,
			    !listed(t.name, TWO_COUNTERS), pass) > 0 &&
			    events.ngroups == ngroups, "%s on %s: %s",
			    support[k].set, t.name, failure());
		}
		ATF_CHECK(i > 90);
	}
}

CASE(default_set)
{
	const char	*counts = "task-clock=3e9 cycles=6e9 instructions=9e9 "
			    "branches=200 branch-misses=5 cache-references=50 "
			    "cache-misses=10";
	size_t		 i;

	load("skylake", "default");
	ATF_CHECK_STREQ("task-clock | context-switches | cpu-migrations | "
	    "page-faults | cycles,instructions | branches,branch-misses | "
	    "cache-references,cache-misses", groups());
	for (i = 0; i < events.n; i++)
		ATF_CHECK_EQ(i != 0 && i != 3,
		    (events.v[i].flags & EF_OPTIONAL) != 0);
	check_value("CPUs used", counts, 1.5);
	check_value("clock rate", counts, 2);
	check_value("instructions per cycle", counts, 1.5);
	check_value("of branches mispredicted", counts, 2.5);
	check_value("of cache references missed", counts, 20);
	check_value("instructions per cycle", "instructions=9e9", NAN);
}

CASE(default_on_an_unknown_vendor)
{
	described("skylake")->type[0].table = NULL;
	load(NULL, "default");
	ATF_CHECK_EQ(10, events.n);
}

CASE(rates)
{
	static const struct {
		const char	*table, *set, *label, *counts;
		double		 value;
	} cases[] = {
		{ "k8", "branch", "of instructions are branches",
		    "instructions=1000 branches=200", 20 },
		{ "k8", "branch", "mispredictions per 1000 instructions",
		    "instructions=2000 branch-misses=6", 3 },
		{ "p6", "branch", "of branches mispredicted",
		    "branches=200 branch-misses=6", 3 },
		{ "power9", "branch", "of branches mispredicted",
		    "instructions=1000 branches=200 instructions #2=2000 "
		    "branch-misses=12", 3 },
		{ "skylake", "cache", "L1 data misses per 100 loads",
		    "L1-dcache-loads=400 L1-dcache-load-misses=20", 5 },
		{ "skylake", "cache", "L1 code misses per 1000 instructions",
		    "instructions=4000 L1-icache-load-misses=20", 5 },
		{ "skylake", "cache", "of last-level requests missed",
		    "LONGEST_LAT_CACHE.REFERENCE=50 LONGEST_LAT_CACHE.MISS=10",
		    20 },
		{ "amdzen3", "cache", "of L2 requests missed",
		    "cache-references=50 cache-misses=10", 20 },
		{ "power9", "cache", "of last-level requests missed",
		    "LLC-loads=40 LLC-load-misses=10", 20 },
		{ "amdzen4", "tlb", "dTLB load misses per 1000 instructions",
		    "instructions=4000 dTLB-load-misses=2", 0.5 },
		{ "haswell", "tlb", "of cycles in page walks for loads",
		    "cycles=1000 DTLB_LOAD_MISSES.WALK_DURATION=30", 3 },
		{ "amdzen5", "flops", "floating-point rate",
		    "fp_ret_sse_avx_ops.all=8e9", 4 },
	};
	size_t	i;

	for (i = 0; i < nitems(cases); i++) {
		load(cases[i].table, cases[i].set);
		check_value(cases[i].label, cases[i].counts, cases[i].value);
	}
}

#define INST	" FP_ARITH_INST_RETIRED"
#define OPS	" cpu_core/FP_ARITH_OPS_RETIRED"
#define AVX512	INST ".SCALAR=1" INST ".128B_PACKED_DOUBLE=10" INST \
		".4_FLOPS=100" INST ".8_FLOPS=1000" INST \
		".512B_PACKED_SINGLE=10000"
#define SVE	"FP_FIXED_OPS_SPEC=1 FP_SCALE_OPS_SPEC=10"

CASE(flops)
{
	static const struct {
		const char	*table, *counts;
		double		 total;
	} cases[] = {
		{ "skylake", INST ".SCALAR=1" INST ".128B_PACKED_DOUBLE=10" INST
		    ".4_FLOPS=100" INST ".256B_PACKED_SINGLE=1000", 8421 },
		{ "skylakex", AVX512, 168421 },
		{ "sapphirerapids", AVX512 INST "2.SCALAR_HALF=1e6" INST
		    "2.COMPLEX_SCALAR_HALF=1e6" INST "2.128B_PACKED_HALF=1e7"
		    INST "2.256B_PACKED_HALF=1e8" INST "2.512B_PACKED_HALF=1e9",
		    33683168421 },
		{ "sandybridge", "FP_COMP_OPS_EXE.SSE_SCALAR_SINGLE=1 "
		    "FP_COMP_OPS_EXE.SSE_SCALAR_DOUBLE=2 "
		    "FP_COMP_OPS_EXE.SSE_PACKED_DOUBLE=10 "
		    "FP_COMP_OPS_EXE.SSE_PACKED_SINGLE=100 "
		    "SIMD_FP_256.PACKED_DOUBLE=1000 "
		    "SIMD_FP_256.PACKED_SINGLE=10000", 84423 },
		{ "core2", "SIMD_COMP_INST_RETIRED.SCALAR_SINGLE=1 "
		    "SIMD_COMP_INST_RETIRED.SCALAR_DOUBLE=2 "
		    "SIMD_COMP_INST_RETIRED.PACKED_DOUBLE=10 "
		    "SIMD_COMP_INST_RETIRED.PACKED_SINGLE=100", 423 },
		{ "power10", "PM_1FLOP_CMPL=1 PM_2FLOP_CMPL=10 "
		    "PM_4FLOP_CMPL=100 PM_8FLOP_CMPL=1000", 8421 },
		{ "neoverse-n3", SVE, 11 },
		{ "neoverse-v1", SVE, 21 },
		{ "a64fx", SVE, 41 },
	};
	size_t	i;

	for (i = 0; i < nitems(cases); i++) {
		load(cases[i].table, "flops");
		check_value("floating-point operations", cases[i].counts,
		    cases[i].total);
	}
	load("lunarlake", "flops");
	check_value("floating-point operations (cpu_core)", OPS ".SCALAR/=1" OPS
	    ".128B_PACKED_DOUBLE/=10" OPS ".4_FLOPS/=100" OPS
	    ".256B_PACKED_SINGLE/=1000", 8421);
	check_value("floating-point operations (cpu_atom)",
	    "cpu_atom/FP_FLOPS_RETIRED.ALL/=7", 7);
}

static void
check_shares(const char *type, const char *counts, double retiring,
    double front, double bad, double back)
{
	check_value(xasprintf("retiring%s", type), counts, retiring);
	check_value(xasprintf("front-end bound%s", type), counts, front);
	check_value(xasprintf("bad speculation%s", type), counts, bad);
	check_value(xasprintf("back-end bound%s", type), counts, back);
}

CASE(topdown_before_ice_lake)
{
	const char	*counts = "cycles=1000 UOPS_RETIRED.RETIRE_SLOTS=1200 "
			    "UOPS_ISSUED.ANY=1300 INT_MISC.RECOVERY_CYCLES=50 "
			    "IDQ_UOPS_NOT_DELIVERED.CORE=600 "
			    "CPU_CLK_UNHALTED.REF_XCLK=100 "
			    "CPU_CLK_UNHALTED.ONE_THREAD_ACTIVE=50";
	struct pctr_pmu	*pmu = &described("sandybridge")->type[0].pmu;

	pmu->pp_features |= PCTR_FEAT_SMT;
	load(NULL, "topdown");
	check_shares("", counts, 40, 20, 10, 30);
	pmu->pp_features &= ~PCTR_FEAT_SMT;
	load(NULL, "topdown");
	check_shares("", counts, 30, 15, 7.5, 47.5);
}

#define SLOTS	"TOPDOWN.SLOTS=10000 UOPS_RETIRED.SLOTS=4000 " \
		"TOPDOWN.BACKEND_BOUND_SLOTS=2500 INT_MISC.UOP_DROPPING=100 " \
		"IDQ_UOPS_NOT_DELIVERED.CORE=2100 INT_MISC.CLEARS_COUNT=100"

CASE(topdown_intel)
{
	const char	*counts;

	load("icelake", "topdown");
	ATF_CHECK(events.ngroups == 1 && events.v[0].parts[0].raw == 0x400);
	check_shares("", SLOTS, 40, 20, 10, 30);
	load("sapphirerapids", "topdown");
	check_shares("", SLOTS, 40, 20, 15, 25);
	/* Counts that disagree still make a whole. */
	check_shares("", "UOPS_RETIRED.SLOTS=18000 " SLOTS, 90, 10, 0, 0);
	check_shares("", "TOPDOWN.SLOTS=0 " SLOTS, NAN, NAN, NAN, NAN);

	load("goldmont", "topdown");
	check_shares("", "cycles=1000 UOPS_RETIRED.ANY=900 "
	    "UOPS_ISSUED.ANY=1050 ISSUE_SLOTS_NOT_CONSUMED.RECOVERY=150 "
	    "UOPS_NOT_DELIVERED.ANY=600", 30, 20, 10, 40);
	counts = "TOPDOWN_RETIRING.ALL=1200 TOPDOWN_FE_BOUND.ALL=800 "
	    "TOPDOWN_BAD_SPECULATION.ALL=400 TOPDOWN_BE_BOUND.ALL=1600 "
	    "cycles=1000";
	load("elkhartlake", "topdown");
	check_shares("", counts, 30, 20, 10, 40);
	load("alderlaken", "topdown");
	check_shares("", counts, 24, 16, 28, 32);
}

CASE(topdown_hybrid)
{
	const char	*big = "cpu_core/TOPDOWN.SLOTS/=10000 "
			    "cpu_core/UOPS_RETIRED.SLOTS/=4000 "
			    "cpu_core/TOPDOWN.BACKEND_BOUND_SLOTS/=2500 "
			    "cpu_core/IDQ_BUBBLES.CORE/=2100";
	size_t		 i;

	load("lunarlake", "topdown");
	for (i = 0; i < events.n; i++)
		ATF_CHECK(events.v[i].nparts == 1 &&
		    events.v[i].parts[0].coretype == i / 4);
	check_shares(" (cpu_core)", big, 40, 21, 14, 25);
	check_shares(" (cpu_atom)", big, NAN, NAN, NAN, NAN);
	check_shares(" (cpu_atom)", "cpu_atom/TOPDOWN_RETIRING.ALL_P/=2400 "
	    "cpu_atom/TOPDOWN_FE_BOUND.ALL_P/=1600 "
	    "cpu_atom/TOPDOWN_BAD_SPECULATION.ALL_P/=800 "
	    "cpu_atom/TOPDOWN_BE_BOUND.ALL_P/=3200", 30, 20, 10, 40);
}

CASE(topdown_zen)
{
	const char	*counts = "ex_ret_ops=1350 de_src_op_disp.all=1800 "
			    "de_no_dispatch_per_slot.no_ops_from_frontend=900 "
			    "de_no_dispatch_per_slot.backend_stalls=1800 "
			    "de_no_dispatch_per_slot.smt_contention=1500";

	load("amdzen4", "topdown");
	check_shares("", counts, 30, 20, 10, 40);
	check_value("of slots went to the other thread", counts, 25);
}

CASE(topdown_arm)
{
	/* Half the slots stall, and half of those in the back end. */
	static const struct {
		const char	*table, *id;
		int		 stalls, front_stalls;
		double		 front, back;
	} cases[] = {
		{ "neoverse-v1", "arm-41-d40-11", 4000, 2000, 21, 25 },
		{ "neoverse-n2-v2", "arm-41-d4f-1", 4000, 2000, 24, 22 },
		{ "neoverse-n2-v2", "arm-41-d49-2", 3500, 2250, 24, 22 },
		{ "neoverse-n2-v2", "arm-41-d49-3", 2500, 1250, 24, 22 },
		{ "neoverse-n2-v2", "arm-41-d49-10", 2500, 1250, 24, 22 },
		{ "neoverse-n3", "arm-41-d8e-0", 2500, 1250, 21, 25 },
		{ "neoverse-v3", "arm-41-d83-0", 5000, 2500, 21, 25 },
	};
	size_t	i;

	for (i = 0; i < nitems(cases); i++) {
		described(cases[i].table)->cpu_id = cases[i].id;
		load(NULL, "topdown");
		check_shares("", xasprintf("cycles=1000 OP_RETIRED=900 "
		    "OP_SPEC=1000 BR_MIS_PRED=10 STALL_FRONTEND_FLUSH=40 "
		    "STALL_SLOT=%d STALL_SLOT_FRONTEND=%d", cases[i].stalls,
		    cases[i].front_stalls),
		    45, cases[i].front, 9, cases[i].back);
	}
	load("t410", "topdown");
	check_shares("", "CPU_SLOT=10000 OP_RETIRED=900 OP_SPEC=1000 "
	    "STALL_SLOT=5000 STALL_SLOT_FRONTEND_WITHOUT_MISPRED=2100 "
	    "STALL_SLOT_BACKEND=2500", 45, 21, 9, 25);
	load("hip08", "topdown");
	check_shares("", "cycles=1000 INST_RETIRED=2000 INST_SPEC=2400 "
	    "FETCH_BUBBLE=600", 50, 15, 10, 25);
	use_table("ampereone");
	check_refused("topdown", "errata");
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, every_set_on_every_table);
	ATF_TP_ADD_TC(tp, default_set);
	ATF_TP_ADD_TC(tp, default_on_an_unknown_vendor);
	ATF_TP_ADD_TC(tp, rates);
	ATF_TP_ADD_TC(tp, flops);
	ATF_TP_ADD_TC(tp, topdown_before_ice_lake);
	ATF_TP_ADD_TC(tp, topdown_intel);
	ATF_TP_ADD_TC(tp, topdown_hybrid);
	ATF_TP_ADD_TC(tp, topdown_zen);
	ATF_TP_ADD_TC(tp, topdown_arm);
	return atf_no_error();
}
