/* SPDX-License-Identifier: ISC */

/*
 * What people paste.  The codes are those that perf, libpfm4, FreeBSD and
 * oprofile give or document for the same text.
 */

#include "common.h"
#include "perf_abi.h"

struct vector {
	const char	*table, *text;
	uint64_t	 raw, extra;
	unsigned int	 mode;
};

static void
check(const struct vector *v, size_t n)
{
	struct event_list	 list;
	const struct part	*p;

	for (; n-- > 0; v++) {
		use(v->table);
		list = (struct event_list){ 0 };
		if (event_parse(&list, v->text, 0) == -1) {
			atf_tc_fail_nonfatal("%s: %s", v->table, failure());
			continue;
		}
		p = list.v->parts;
		ATF_CHECK_MSG(list.n == 1 && p->raw == v->raw &&
		    p->extra == v->extra && list.v->mode == v->mode,
		    "%s %s: %zu events, %#" PRIx64 " %#" PRIx64 " mode %u",
		    v->table, v->text, list.n, p->raw, p->extra, list.v->mode);
	}
}

TEST(perf)
{
	static const struct vector	v[] = {
	    { "skylake", "br_misp_retired.all_branches:u", 0xc5, 0, U },
	    { "skylake", "BR-MISP-RETIRED_all.branches", 0xc5, 0, 0 },
	    { "skylake", "cycles:uk", 0x3c, 0, U | K },
	    { "skylake", "CPU-CYCLES:kppp", 0x3c, 0, K },
	    { "skylake", "cycles:uh", 0x3c, 0, U },
	    { "skylake", "branch-instructions:PS", 0xc4, 0, 0 },
	    { "skylake", "ref-cycles", 0x300, 0, 0 },
	    { "skylake", "cache-misses", 0x412e, 0, 0 },
	    { "skylake", "l1d-read-miss", 0x151, 0, 0 },
	    { "skylake", "L1-data-misses", 0x151, 0, 0 },
	    { "skylake", "r1a8", 0x1a8, 0, 0 },
	    { "skylake", "r0x1A8:k", 0x1a8, 0, K },
	    { "skylake", "r5101c2", 0x1c2, 0, 0 },
	    { "skylake", "cpu/r1a8/", 0x1a8, 0, 0 },
	    { "skylake", "cpu/event=0xa8,umask=1,cmask=1,inv/k", 0x18001a8, 0,
		K },
	    { "skylake", "cpu/inv, edge , cmask=010,umask=1,event=168/:u",
		0x88401a8, 0, U },
	    { "skylake", "cpu/event=0x3c,any/", 0x20003c, 0, 0 },
	    { "skylake", "cpu/event=0x3c,in_tx=1/", 0x10000003c, 0, 0 },
	    { "skylake", "cpu/uops_issued.any,cmask=2/", 0x200010e, 0, 0 },
	    { "skylake", "cpu/config=0x1b7,config1=0x10001/", 0x1b7, 0x10001,
		0 },
	    { "skylake", "cpu/event=0xbb,umask=1,offcore_rsp=0x10002/", 0x1bb,
		0x10002, 0 },
	    { "skylake", "cycles/period=1000/u", 0x3c, 0, U },
	    { "skylake", "cycles:bXu", 0x3c, 0, U },
	    { "skylake", "cpu/r3c,metric-id=a,call-graph=no,config2=0/", 0x3c,
		0, 0 },
	    { "skylake", "mine{cycles}:k", 0x3c, 0, K },
	    /* Fixed counters, as Intel's lists and Linux number them. */
	    { "skylake", "r100", 0xc0, 0, 0 },
	    { "skylake", "cpu/event=0,umask=2,any/", 0x20003c, 0, 0 },
	    { "icelake", "r100", 0x100, 0, 0 },
	    { "clearwaterforest", "r600", 0x19c, 0, 0 },
	    /* Deprecated, with no other name. */
	    { "icelake", "l2_rqsts.miss", 0x3f24, 0, 0 },
	    { "skylake", "FRONTEND_RETIRED.L1I_MISS", 0x1c6, 0x12, 0 },
	    { "amdzen3", "cpu/event=0x28f,umask=3/", 0x20000038f, 0, 0 },
	    { "amdzen3", "cycles", 0x76, 0, 0 },
	    { "lunarlake", "cpu_core/event=0x24,umask=0x101/", 0x10000000124,
		0, 0 },
	    { "power8", "cpu/pmc=4,unit=0xd,mark,pmcxsel=0x48/", 0x4d148, 0,
		0 },
	    { "power8", "pm_mrk_bru_fin:h", 0x2013a, 0, MODE_HV },
	    { "neoverse-n1", "armv8_pmuv3_0/event=0x8/u", 8, 0, U },
	    { "neoverse-n1", "0x4004", 0x4004, 0, 0 },
	};

	check(v, nitems(v));
}

TEST(selectors_and_phrases)
{
	static const struct vector	v[] = {
	    { "skylake", "0xc0", 0xc0, 0, 0 },
	    { "skylake", "0x43f960", 0xf960, 0, U | K },
	    { "skylake", "0x5100c4", 0xc4, 0, U },
	    { "skylake", "0X0200C4:k", 0xc4, 0, K },
	    { "p5", "Bus utilization (clocks)", 0x18, 0, 0 },
	    { "p5", "I/O read or write cycle:u", 0x1d, 0, U },
	    { "k8", "Retired MMX/FP instructions,usr", 0xfcb, 0, U },
	    { "k8", "CPU/IO requests to memory/IO", 0xffe9, 0, 0 },
	    { "skylake", "cpu/cycles, usr/", 0x3c, 0, U },
	    { "p5", "0x196", 0x116, 0, U },
	    { "p4", "0x0c0018080003b000", 0x0c0018000003a000, 0, K },
	    /* Linux numbers BRANCH_RETIRED 41. */
	    { "p4", "r5200180000030000", 0x0c0018000003a000, 0, 0 },
	};

	check(v, nitems(v));
}

TEST(libpfm4)
{
	static const struct vector	v[] = {
	    { "skylakex", "skx::INST_RETIRED:ANY_P:u:c=1:i", 0x18000c0, 0, U },
	    { "skylakex", "inst_retired.any_p", 0xc0, 0, 0 },
	    { "skylakex", "INST_RETIRED:k:C=1:ANY_P", 0x10000c0, 0, K },
	    { "skylakex", "INST_RETIRED.ANY_P.u", 0xc0, 0, U },
	    { "skylakex", "UOPS_ISSUED:ANY:c=1:i=1:e=1", 0x184010e, 0, 0 },
	    { "skylakex", "UOPS_ISSUED", 0x10e, 0, 0 },
	    { "skylakex", "UOPS_ISSUED:t:k=0", 0x20010e, 0, U },
	    { "skylakex", "L2_RQSTS:0x3f", 0x3f24, 0, 0 },
	    { "skylakex", "L2_RQSTS:MISS:u:k", 0x3f24, 0, U | K },
	    { "skylakex", "OFFCORE_RESPONSE_0:DMND_DATA_RD:ANY_RESPONSE", 0x1b7,
		0x10001, 0 },
	    { "skylakex", "offcore_response_1:dmnd_rfo:u", 0x1b7, 0x10002, U },
	    { "amdzen3", "OP_CACHE_HIT_MISS:OC_HIT", 0x20000038f, 0, 0 },
	    { "amdzen3", "amd64_fam19h_zen3::RETIRED_INSTRUCTIONS:e", 0x400c0,
		0, 0 },
	    { "sandybridge", "L2_LINES_IN:E", 0x4f1, 0, 0 },
	    { "sandybridge", "L2_LINES_IN:i", 0x1f1, 0, 0 },
	    { "core2", "L2_LD:M_STATE", 0x7829, 0, 0 },
	    { "core2", "L2_LD:EXCL_PREFETCH", 0x4f29, 0, 0 },
	    { "p6", "L2_LD:M:E", 0xc29, 0, 0 },
	    { "p4", "branch_retired:MMTP:MMTM", 0x0c0018000003a000, 0, 0 },
	    { "p4", "branch_retired:MMNP:thr=3:cmpl", 0x0c000200003fa000, 0,
		0 },
	    { "p4", "packed_SP_uop:ALL:TAG1", 0x1100005000032000, 0, 0 },
	};

	check(v, nitems(v));
}

TEST(freebsd)
{
	static const struct vector	v[] = {
	    { "atom", "L2_LD,core=all,cachestate=mesi,usr", 0xff29, 0, U },
	    { "atom", "l2-ld", 0x7f29, 0, 0 },
	    { "atom", "iap-l2_ld,prefetch=exclude,cachestate=M+e", 0x4c29, 0,
		0 },
	    { "atom", "L2_LD, PREFETCH=only, os, usr", 0x5f29, 0, U | K },
	    { "atom", "BUS_TRANS_ANY,agent=any", 0x6070, 0, 0 },
	    { "atom", "EXT_SNOOP", 0x0b77, 0, 0 },
	    { "atom", "EXT_SNOOP,snoopresponse=hit+hitm", 0x0a77, 0, 0 },
	    { "atom", "CMP_SNOOP", 0x4378, 0, 0 },
	    { "atom", "CMP_SNOOP,snooptype=cmp2i,core=all", 0xc278, 0, 0 },
	    { "atom", "BACLEARS,cmask=2,edge,inv,os", 0x28401e6, 0, K },
	    { "atom", "BACLEARS,any", 0x2001e6, 0, 0 },
	    { "atom", "BACLEARS,anythread", 0x2001e6, 0, 0 },
	    { "atom", "branch-mispredicts", 0xc5, 0, 0 },
	    { "atom", "ic-misses", 0x280, 0, 0 },
	    { "atom", "interrupts", 0xc8, 0, 0 },
	    { "atom", "unhalted-cycles", 0x3c, 0, 0 },
	    { "core", "EST_TRANS,trans=frequency", 0x103a, 0, 0 },
	    { "p6", "p6-l2-ld,umask=m+i", 0x929, 0, 0 },
	    { "p6", "p6-bus-tran-any,umask=any", 0x2070, 0, 0 },
	    { "p6", "p6-emon-kni-pref-miss,umask=t2", 0x24b, 0, 0 },
	    { "p6", "p6-mmx-instr-type-exec,umask=pack+unpack", 0xcb3, 0, 0 },
	    { "k7", "k7-dc-refills-from-l2", 0x1f42, 0, 0 },
	    { "k7", "k7-dc-refills-from-l2,unitmask=mo,count=3", 0x3001842, 0,
		0 },
	    { "k8", "k8-dc-refill-from-l2,count=1,mask=shared+owner", 0x1000a42,
		0, 0 },
	    { "p4", "p4-branch-retired,mask=mmtp+mmtm", 0x0c0018000003a000, 0,
		0 },
	    { "p4", "p4-instr-retired,mask=nbogusntag,threshold=2,complement,"
		"edge,active=single", 0x04000200012d8000, 0, 0 },
	    { "p4", "p4-ioq-allocation,busreqtype=2,mask=all-read",
		0x060044000107c000, 0, 0 },
	};

	check(v, nitems(v));
}

TEST(oprofile)
{
	static const struct vector	v[] = {
	    { "skylake", "CPU_CLK_UNHALTED:2000000", 0x3c, 0, 0 },
	    { "skylake", "uops_issued:2000000", 0x10e, 0, 0 },
	    { "core2", "L2_RQSTS:500:0x41", 0x412e, 0, 0 },
	    { "core2", "L2_RQSTS:500:0x41:0", 0x412e, 0, U },
	    { "p4", "BRANCH_RETIRED:6000:0xc", 0x0c0018000003a000, 0, 0 },
	    { "p4", "PACKED_SP_UOP:32768", 0x1100000000032000, 0, 0 },
	    { "power8", "PM_CYC:100000", 0x1e, 0, 0 },
	    { "p4", "BRANCH_RETIRED:0xc:1:0", 0x0c0018000003a000, 0, K },
	    { "p4", "BRANCH_RETIRED:3", 0x0c0006000003a000, 0, 0 },
	    { "p4", "BRANCH_RETIRED:6000:1:0:1", 0x0c0002000003a000, 0, U },
	    { "p4", "BRANCH_RETIRED:mmtp:0", 0x0c0008000003a000, 0, U },
	    { "p4", "128BIT_MMX_UOP:0x8000:1:1", 0x3500000000032000, 0, 0 },
	    { "skylake", "l2_rqsts:miss:1:0", 0x3f24, 0, K },
	    { "skylake", "l2_rqsts:100000:miss:0:1", 0x3f24, 0, U },
	    { "skylake", "l2_rqsts:6000:miss:0:1", 0x3f24, 0, U },
	    { "skylake", "cache-misses:0:0", 0x412e, 0, U },
	    { "skylake", "L2_RQSTS.MISS:0:1:0", 0x3f24, 0, K },
	    { "power8", "PM_CYC:0:0:1", 0x1e, 0, U },
	};

	check(v, nitems(v));
}

TEST(raw_codes_get_names_and_limits)
{
	static const struct {
		const char	*table, *text, *name;
		uint32_t	 counters;
	} v[] = {
		{ "amdzen3", "r20000038f", "op_cache_hit_miss.op_cache_hit",
		    0x3f },
		{ "skylake", "r2003f24", "L2_RQSTS.MISS", 0xf },
		{ "skylake", "r300", "CPU_CLK_UNHALTED.REF_TSC", 0x40 },
		{ "skylake", "rc0", "INST_RETIRED.ANY_P", 0x1f },
		{ "skylake", "r1ff", NULL, 0xf },
		{ "icelake", "r1d1", "MEM_LOAD_RETIRED.L1_HIT", 0xf },
		{ "icelake", "r3d1", NULL, 0xf },
		{ "p6", "r12", "MUL", 2 },
		{ "core2", "r4129", "L2_LD", 3 },
		{ "amdzen3", "rff03", "fp_ret_sse_avx_ops.all", 0x15 },
		{ "power8", "r3515e", "PM_MRK_BACK_BR_CMPL", 4 },
	}, *e;
	const struct part	*p;

	EACH(e, v) {
		use(e->table);
		p = event_of(e->text)->parts;
		ATF_CHECK_STREQ(e->name != NULL ? e->name : "",
		    p->name != NULL ? p->name : "");
		ATF_CHECK_MSG(p->counters == e->counters, "%s: %#x", e->text,
		    p->counters);
	}
}

TEST(kernel_events_ask_nothing_of_the_cpu)
{
	static const struct {
		const char	*text;
		uint64_t	 config;
	} v[] = {
		{ "cpu-clock", 0 }, { "task-clock", 1 }, { "PAGE_FAULTS:u", 2 },
		{ "faults/name=x/k", 2 }, { "cs", 3 }, { "perf::cs:k", 3 },
		{ "migrations", 4 }, { "minor-faults", 5 },
		    { "major-faults", 6 },
		{ "alignment-faults", 7 }, { "emulation-faults", 8 },
		{ "dummy", 9 }, { "cgroup-switches", 11 }
	}, *e;
	struct event_list	 list = list_of("{cs,faults},user_time");
	const struct event	*ev;
	unsigned int		 pass[3];

	EACH(e, v) {
		ev = event_of(e->text);
		ATF_CHECK_MSG(ev->kind == EVENT_KERNEL &&
		    ev->parts->type == ATTR_TYPE_SOFTWARE &&
		    ev->parts->config == e->config &&
		    (ev->unit != NULL) == (e->config < 2), "%s", e->text);
		event_summary(ev);
		event_canonical(ev);
	}
	ATF_CHECK(list.v[2].kind == EVENT_TOOL);
	ATF_CHECK_EQ(TOOL_USER_TIME, list.v[2].parts->config);
	ATF_CHECK_STREQ("ns", list.v[2].unit);
	ATF_CHECK_EQ(1, plan_passes(&list, true, pass));
	ATF_CHECK_EQ(0, plan_place(&list, 0));
	ATF_CHECK_EQ(0, cpu_questions);
}

TEST(breakpoints)
{
	struct event_list	list = list_of("mem:0x1000/8:w:u,mem:4096");

	ATF_REQUIRE_EQ(2, list.n);
	ATF_CHECK(list.v->parts->type == ATTR_TYPE_BREAKPOINT);
	ATF_CHECK(list.v->parts->config1 == 0x1000 && list.v->mode == U);
	ATF_CHECK(list.v->parts->config2 == 8 && list.v->parts->bp_type == 2);
	ATF_CHECK_STREQ("mem:0x1000/4:rw", event_canonical(&list.v[1]));
}

TEST(lists_and_groups)
{
	static const struct {
		const char	*text;
		unsigned int	 group, mode;
	} v[] = {
		{ "faults:k", 0, U | K }, { "cycles", 0, U },
		{ "L2_LD,usr, edge", 1, U }, { "a,b/c:d", 2, 0 },
		{ "L2_LD,os", 3, K }, { "cpu/event=0xc0,inv/", 3, 0 }
	};
	struct event_list	list;
	size_t			i;

	use("atom");
	list = list_of(" {faults:k, cycles}:u ,L2_LD,usr, edge,\r\n"
	    "cpu/r3c,name='a,b/c:d'/,{L2_LD,os,cpu/event=0xc0,inv/}:WD\n");
	ATF_REQUIRE_EQ(nitems(v), list.n);
	ATF_CHECK_EQ(4, list.ngroups);
	for (i = 0; i < list.n; i++) {
		ATF_CHECK_STREQ(v[i].text, list.v[i].text);
		ATF_CHECK_EQ(v[i].group, list.v[i].group);
		ATF_CHECK_EQ(v[i].mode, list.v[i].mode);
		ATF_CHECK_EQ(i > 3 ? EF_WEAK | EF_PINNED : 0, list.v[i].flags);
	}
}

TEST(perf_names_for_kernel_events)
{
	const struct event	*ev = event_of("software/page-faults/u");

	ATF_CHECK(ev->parts->config == 2 && ev->mode == U);
	ATF_CHECK_EQ(EVENT_TOOL, event_of("tool/duration_time/")->kind);
	ev = event_of("mem:0x1000/8:w/name=x/u");
	ATF_CHECK_STREQ("x", ev->text);
	ATF_CHECK_STREQ("mem:0x1000/8:w:u", event_canonical(ev));
	ATF_CHECK_STREQ("y", event_of("mem:0x1000/name=y/")->text);
}

TEST(shares_of_slots_follow_slots)
{
	struct event_list	l;

	use("sapphirerapids");
	l = list_of("cs,slots,topdown-retiring,topdown-bad-spec,cycles");
	ATF_CHECK(l.ngroups == 3 && l.v[1].group == 1 && l.v[2].group == 1 &&
	    l.v[3].group == 1 && l.v[4].group == 2);
	l = list_of("cs,{cycles,topdown-retiring,slots}");
	ATF_CHECK_STREQ("slots", l.v[1].text);
	ATF_CHECK_STREQ("cycles", l.v[2].text);
	ATF_CHECK_STREQ("topdown-retiring", l.v[3].text);
	/* The small cores have the name too, but no slots to divide it by. */
	use("alderlake");
	ATF_CHECK_EQ(1, list_of("{slots,topdown-retiring}").v[1].nparts);
}

TEST(mode_options)
{
	struct event_list	list = { 0 };

	use("skylake");
	ATF_REQUIRE(event_parse(&list, "cycles,0xc0,r3c:u,task-clock", U) == 0);
	ATF_CHECK(list.v[0].mode == U && list.v[1].mode == U);
	ATF_CHECK(list.v[2].mode == U && list.v[3].mode == 0);
	ATF_REQUIRE(event_parse(&list, "cycles:k", U | K) == 0);
	ATF_CHECK_EQ(K, list.v[4].mode);
}

TEST(what_only_perf_can_count)
{
	const struct event	*ev;

	use("skylake");
	ATF_CHECK(!(event_of("cycles:uD")->flags & EF_PERF_ONLY));
	ATF_CHECK(!(event_of("r1c6:frontend=0x11")->flags & EF_PERF_ONLY));
	ATF_CHECK(event_of("cycles:G")->flags & EF_PERF_ONLY);
	ATF_CHECK(event_of("r20003c")->flags & EF_PERF_ONLY);
	use("intel");
	ev = event_of("L1-dcache-load-misses");
	ATF_CHECK(ev->flags & EF_PERF_ONLY);
	ATF_CHECK(ev->parts->type == ATTR_TYPE_CACHE &&
	    ev->parts->config == 0x10000);
	use("power9");
	ATF_CHECK(event_of("cycles")->flags & EF_PERF_ONLY);
}

TEST(pentium4_for_linux)
{
	const struct event	*ev;

	use("p4");
	/* Linux's numbers: 38, 37 with its fourth metric, 36 and 16. */
	ATF_CHECK_EQ(0x4c00020000030000,
	    event_of("INSTR_RETIRED:NBOGUSNTAG")->parts->config);
	ATF_CHECK_EQ(0x4a00020000030004,
	    event_of("REPLAY_EVENT:NBOGUS:DTLB_ST_MISS")->parts->config);
	ev = event_of("EXECUTION_EVENT:NBOGUS2:tagger=PACKED_SP_UOP");
	ATF_REQUIRE_EQ(2, ev->nparts);
	ATF_CHECK(!ev->parts[0].aux && ev->parts[1].aux);
	ATF_CHECK_EQ(0x4800080000030000, ev->parts[0].config);
	ATF_CHECK_EQ(0x2100009000030000, ev->parts[1].config);
}

TEST(hybrid)
{
	const struct event	*ev;

	use("alderlake");
	ev = event_of("branch-misses");
	ATF_CHECK(ev->nparts == 2 && ev->parts[1].coretype == 1);
	ev = event_of("TOPDOWN_FE_BOUND.ALL");
	ATF_CHECK(ev->nparts == 1 && ev->parts->coretype == 1);
	ev = event_of("adl_glc::cycles");
	ATF_CHECK(ev->nparts == 1 && ev->parts->coretype == 0);
	ev = event_of("cpu_atom/r1c2/+cpu_core/r2c2/u");
	ATF_CHECK(ev->nparts == 2 && ev->mode == U);
	ATF_CHECK(ev->parts[0].coretype == 1 && ev->parts[0].raw == 0x1c2);
	ATF_CHECK_EQ(1, event_of("r400")->nparts);
}

TEST(canonical_is_equal_for_equal_events)
{
	/* Those of a row are the same; no two rows are. */
	static const char *const	rows[][4] = {
		{ "instructions", "rc0:uk", "0x4300c0",
		    "INST_RETIRED.ANY_P:p" },
		{ "instructions:u", "0x100c0", "rc0:k=0", "cpu/event=0xc0/u" },
		{ "instructions:k", "0x200c0", "rc0,os", "instructions:0:1:0" },
		{ "rc0:c=1", "r10000c0", "instructions,cmask=1",
		    "0x10000c0:D" },
		{ "rc0:G", "rc0:mg", "instructions:G", "0xc0:ukG" },
		{ "OFFCORE_RESPONSE_0:DMND_RFO",
		    "cpu/r1bb,config1=0x10002/", "r1b7:offcore_rsp=0x10002",
		    "OFFCORE_RESPONSE:extra=65538" },
		{ "cs", "context-switches:k", "CS:uk", "cs/name=x/" },
		{ "faults", "page-faults:uk", "faults:H", "faults:ukh" },
		{ "faults:u", "faults:k=0", "faults,usr", "{faults}:u" },
	};
	size_t	i, j, k;

	use("skylake");
	for (i = 0; i < nitems(rows); i++)
		for (j = 0; j < nitems(rows); j++)
			for (k = 0; k < nitems(*rows); k++)
				ATF_CHECK_MSG((i == j) == !strcmp(
				    event_canonical(event_of(rows[i][0])),
				    event_canonical(event_of(rows[j][k]))),
				    "%s and %s", rows[i][0], rows[j][k]);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, perf);
	ATF_TP_ADD_TC(tp, selectors_and_phrases);
	ATF_TP_ADD_TC(tp, libpfm4);
	ATF_TP_ADD_TC(tp, freebsd);
	ATF_TP_ADD_TC(tp, oprofile);
	ATF_TP_ADD_TC(tp, raw_codes_get_names_and_limits);
	ATF_TP_ADD_TC(tp, kernel_events_ask_nothing_of_the_cpu);
	ATF_TP_ADD_TC(tp, breakpoints);
	ATF_TP_ADD_TC(tp, lists_and_groups);
	ATF_TP_ADD_TC(tp, perf_names_for_kernel_events);
	ATF_TP_ADD_TC(tp, shares_of_slots_follow_slots);
	ATF_TP_ADD_TC(tp, mode_options);
	ATF_TP_ADD_TC(tp, what_only_perf_can_count);
	ATF_TP_ADD_TC(tp, pentium4_for_linux);
	ATF_TP_ADD_TC(tp, hybrid);
	ATF_TP_ADD_TC(tp, canonical_is_equal_for_equal_events);
	return atf_no_error();
}
