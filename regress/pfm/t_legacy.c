/* SPDX-License-Identifier: ISC */

/*
 * What libpfm4 cannot vouch for in the hand-written tables.  The expected
 * codes are those of Linux's drivers, OpenBSD, FreeBSD and oprofile.
 */

#include <atf-c.h>
#include <inttypes.h>
#include <string.h>

#include "event.h"
#include "machine.h"

#define P4(event, mask, select) \
	(((uint64_t)(event) << 25 | (mask) << 9) << 32 | 3 << 16 | \
	    (select) << 13)

struct name {
	const char	*table;
	const char	*text;
	uint64_t	 raw;
};

static const struct event *
parse(const char *table, const char *text)
{
	struct event_list	list = { 0 };

	ATF_REQUIRE_MSG(machine_use_table(table, false) == 0 &&
	    event_parse(&list, text, 0) == 0, "%s: %s", table, failure());
	return &list.v[0];
}

static void
check_names(const struct name *names, size_t n)
{
	uint64_t	raw;
	size_t		i;

	for (i = 0; i < n; i++) {
		raw = parse(names[i].table, names[i].text)->parts[0].raw;
		ATF_CHECK_MSG(raw == names[i].raw, "%s: %s is %#" PRIx64,
		    names[i].table, names[i].text, raw);
	}
}

ATF_TC_WITHOUT_HEAD(portable);
ATF_TC_BODY(portable, tc)
{
	static const struct name names[] = {
		{ "p5", "instructions", 0x16 },
		{ "p5", "branches", 0x12 },
		{ "p5", "dc-misses", 0x29 },
		{ "p6", "cycles", 0x79 },
		{ "p6", "cache-references", 0x0f2e },
		{ "p6", "cache-misses", 0x012e },
		{ "p6", "ic-misses", 0x81 },
		{ "core", "cache-misses", 0x412e },
		{ "core", "interrupts", 0xc8 },
		{ "core2", "ref-cycles", 0x0300 },
		{ "core2", "L1-dcache-load-misses", 0x0140 },
		{ "core2", "LLC-loads", 0x4f29 },
		{ "core2", "LLC-load-misses", 0x4129 },
		{ "core2", "iTLB-load-misses", 0x1282 },
		{ "atom", "ic-misses", 0x0280 },
		{ "atom", "dTLB-store-misses", 0x0608 },
		{ "p4", "cycles", P4(0x13, 0x1, 6) },
		{ "p4", "instructions", P4(0x02, 0x3, 4) },
		{ "p4", "branches", P4(0x06, 0xf, 5) },
		{ "p4", "cache-misses", P4(0x0c, 0x700, 7) },
		{ "k7", "interrupts", 0xcf },
		{ "k8", "branches", 0xc2 },
		{ "k8", "cache-references", 0x077d },
		{ "amd10h", "dTLB-load-misses", 0x0746 },
		{ "amd10h", "node-load-misses", 0x98e9 },
		{ "amd15h", "L1-dcache-load-misses", 0x0141 },
		{ "amd15h", "cache-misses", 0x077e },
		{ "amd16h", "branch-misses", 0xc3 },
	};

	(void)tc;
	check_names(names, nitems(names));
}

ATF_TC_WITHOUT_HEAD(other_tools);
ATF_TC_BODY(other_tools, tc)
{
	static const struct name names[] = {
		{ "p5", "Data-cache-snoop-hits", 0x08 },
		{ "p5", "p5-taken-branches", 0x32 },
		{ "p6", "INST_DECODER", 0xd0 },
		{ "p6", "BUS_TRAN_BRD,umask=any", 0x2065 },
		{ "p6", "p6-emon-kni-pref-miss,umask=wos", 0x034b },
		{ "p6", "L2_LINES_IN", 0x24 },
		{ "core", "BR_TAKEN_RET", 0xc9 },
		{ "core", "SIMD_FP_DP_S_Comp_Ret", 0x03d9 },
		{ "core2", "DCACHE_LD", 0x0f40 },
		{ "core2", "BR_TAKEN_RET", 0x0cc4 },
		{ "atom", "L2_LD", 0x7f29 },
		{ "atom", "L2_LD,core=all,prefetch=only,cachestate=i", 0xd129 },
		{ "atom", "CMP_SNOOP", 0x4378 },
		{ "atom", "EXT_SNOOP,agent=any", 0x2b77 },
		{ "atom", "RAT_STALLS.FLAGS", 0x04d2 },
		{ "p4", "BRANCH_RETIRED", P4(0x06, 0xc, 5) },
		{ "p4", "X87_SIMD_MOVES_UOP", P4(0x2e, 0x18, 1) },
		{ "p4", "p4-mispred-branch-retired,mask=nbogus", P4(3, 1, 4) },
		{ "k7", "k7-dc-writebacks,unitmask=m+o", 0x1844 },
		{ "k8", "Retired-near-returns", 0xc8 },
		{ "k8", "Dispatch-stalls-for-FPU-full", 0xd7 },
		{ "k8", "k8-dc-refill-from-l2,mask=owner+shared", 0x0a42 },
		{ "k8", "k8-nb-ht-bus1-bandwidth,mask=nop", 0x08f7 },
	};

	(void)tc;
	check_names(names, nitems(names));
}

ATF_TC_WITHOUT_HEAD(counters);
ATF_TC_BODY(counters, tc)
{
	static const struct {
		const char	*table;
		const char	*text;
		uint32_t	 counters;
	} limits[] = {
		{ "p5", "EMMS_INSTRUCTIONS_EXECUTED", 0x1 },
		{ "p5", "TAKEN_BRANCHES", 0x2 },
		{ "p6", "FLOPS", 0x1 },
		{ "p6", "MUL", 0x2 },
		{ "core", "CYCLES_DIV_BUSY", 0x1 },
		{ "core2", "ITLB_MISS_RETIRED", 0x1 },
		{ "core2", "DELAYED_BYPASS", 0x2 },
		{ "p4", "TC_MS_XFER", 0xf0 },
		{ "p4", "X87_FP_UOP", 0xf00 },
		{ "p4", "BSQ_ACTIVE_ENTRIES", 0xc },
		{ "amd15h", "RETIRED_SSE_OPS", 0x08 },
		{ "amd15h", "CPU_CLK_UNHALTED", 0x07 },
		{ "amd15h", "DISPATCH_STALL_FOR_STQ_FULL", 0x3f },
	};
	uint32_t	counters;
	size_t		i;

	(void)tc;
	for (i = 0; i < nitems(limits); i++) {
		counters = parse(limits[i].table,
		    limits[i].text)->parts[0].counters;
		ATF_CHECK_MSG(counters == limits[i].counters, "%s: %s has %#x",
		    limits[i].table, limits[i].text, counters);
	}
}

/* Without what tags for them, these would count nothing. */
ATF_TC_WITHOUT_HEAD(p4_tagging);
ATF_TC_BODY(p4_tagging, tc)
{
	static const struct name taggers[] = {
		{ "p4", "MEMORY_STORES", P4(0x02, 0x4, 2) },
		{ "p4", "FRONT_END_EVENT", P4(0x02, 0x6, 2) },
		{ "p4", "REPLAY_EVENT:MOB_LD_REPLAY", P4(0x03, 0x30, 2) },
		/* Tag enable, and the second of the four tags. */
		{ "p4", "PACKED_DP_RETIRED",
		    P4(0x0c, 0x8000, 1) | 0x50ULL << 32 },
	};
	const struct event	*e;
	size_t			 i;

	(void)tc;
	for (i = 0; i < nitems(taggers); i++) {
		e = parse(taggers[i].table, taggers[i].text);
		ATF_REQUIRE_MSG(e->nparts == 2 && e->parts[1].aux,
		    "%s has no tagger", taggers[i].text);
		ATF_CHECK_MSG(e->parts[1].raw == taggers[i].raw,
		    "%s is tagged by %#" PRIx64, taggers[i].text,
		    e->parts[1].raw);
	}
}

ATF_TC_WITHOUT_HEAD(detection);
ATF_TC_BODY(detection, tc)
{
	static const char *const cpus[][2] = {
		{ "GenuineIntel-5-2-C", "p54c" },
		{ "GenuineIntel-5-4-3", "p5" },
		{ "GenuineIntel-6-1-9", "p6" },
		{ "GenuineIntel-6-B-1", "p6" },
		{ "GenuineIntel-6-D-8", "pentium-m" },
		{ "GenuineIntel-6-E-8", "core" },
		{ "GenuineIntel-6-17-A", "core2" },
		{ "GenuineIntel-6-1C-2", "atom" },
		{ "GenuineIntel-15-2-9", "p4" },
		{ "AuthenticAMD-6-A-0", "k7" },
		{ "AuthenticAMD-15-6B-2", "k8" },
		{ "AuthenticAMD-16-4-2", "amd10h" },
		{ "AuthenticAMD-17-3-1", "amd" },
		{ "AuthenticAMD-20-2-0", "amd" },
		{ "AuthenticAMD-21-60-1", "amd15h" },
		{ "AuthenticAMD-22-30-1", "amd16h" },
	};
	struct table	t;
	size_t		i;

	(void)tc;
	for (i = 0; i < nitems(cpus); i++) {
		ATF_REQUIRE_EQ(table_for_cpu(&t, cpus[i][0]), 0);
		ATF_CHECK_STREQ(t.name, cpus[i][1]);
	}
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, portable);
	ATF_TP_ADD_TC(tp, other_tools);
	ATF_TP_ADD_TC(tp, counters);
	ATF_TP_ADD_TC(tp, p4_tagging);
	ATF_TP_ADD_TC(tp, detection);

	return atf_no_error();
}
