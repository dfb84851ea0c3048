/* SPDX-License-Identifier: ISC */

/* Each kind of bad text is refused with its own reason. */

#include "common.h"

struct refusal {
	const char	*table, *text, *words;
};

static void
check(const struct refusal *v, size_t n)
{
	for (; n-- > 0; v++) {
		use(v->table);
		refused(v->text, 0, v->words);
	}
}

TEST(syntax)
{
	static const char *const	v[][2] = {
		{ "", "name is missing" }, { "cycles,", "name is missing" },
		{ "cycles,,cs", "name is missing" },
		    { "{}", "name is missing" },
		{ ":u", "name is missing" }, { "cycles:", "word is missing" },
		{ "{cycles,cs", "not closed" }, { "{cs,{cycles}}", "nested" },
		{ "cs{cycles}", "brace" },
		{ "cycles}", "brace" }, { "{cs}cycles", "comma must follow" },
		{ "{cs}:z", "not a modifier" }, { "cpu/r1", "closing slash" },
		{ "cpu/r1,name='x/", "quote" },
		    { "cpu//", "between the slashes" },
		{ "cpu/r1,/", "term is missing" },
		    { "cpu/r1/x", "not a modifier" },
		{ "cpu/umask=1/", "nor event=" }, { "cmask=1", "nor event=" },
		{ "cpu/r1/+cs", "plus joins" }, { "cpu/r1/+cpu/r2/", "twice" },
		{ "nopmu/r1/", "no PMU or event is named nopmu" },
		{ "0x", "hexadecimal" }, { "0xfg", "hexadecimal" },
		{ "r10000000000000000", "64 bits" },
		{ "cpu/cycles,config=1/", "not both" },
		{ "mem:0xg", "address" }, { "mem:1/9", "1 to 8 bytes" },
		{ "mem:8:wx", "not on both" },
	};
	size_t	i;

	use("skylake");
	for (i = 0; i < nitems(v); i++)
		refused(v[i][0], 0, v[i][1]);
}

TEST(names)
{
	static const struct refusal	v[] = {
	    { "skylake", "cycels", "did you mean cycles?" },
	    { "skylake", "page-fault:u", "did you mean page-faults?" },
	    { "skylake", "l2_rqsts.mis", "did you mean L2_RQSTS.MISS?" },
	    { "skylake", "cpu/instrucions/", "did you mean instructions?" },
	    { "skylake", "zzzzzz", "pctr -l lists" },
	    { "skylake", "MEM_LOAD_RETIRED", "no default mask" },
	    /* Their only masks are not their totals. */
	    { "sapphirerapids", "EXE", "as in EXE.AMX_BUSY" },
	    { "nehalemep", "OFFCORE_REQUESTS:u", "no default mask" },
	    { "skylake", "L2_RQSTS:200000", "no default mask" },
	    { "skylake", "l1d", "no default mask" },
	    { "skylake", "MEM_LOAD_RETIRED:L1_MISS:L2_MISS", "two events" },
	    { "sandybridge", "L2_LINES_IN:E:S", "two events" },
	    /* Not the stem's total, with a modifier. */
	    { "skylake", "br_misp_retired.any", "no mask any" },
	    { "skylake", "L2_LINES_IN.S", "no mask S" },
	    { "skylake", "L2-loads", "last-level" },
	    { "skylake", "iTLB-stores", "no CPU does that" },
	    { "skylake", "hsw::cycles", "not this CPU" },
	    { "skylake", "p4-instr-retired", "unknown event" },
	    { "skylake", "MEM_TRANS_RETIRED.LOAD_LATENCY_GT_4", "sampling" },
	    { "skylake", "cpu/event=0xcd,umask=1,ldlat=3/", "sampling" },
	    { "skylake", "OFFCORE_RESPONSE", "second register" },
	    { "skylake", "r1bb", "second register" },
	    { "sapphirerapids", "topdown-retiring", "{slots," },
	    { "alderlake", "cpu_core/TOPDOWN_FE_BOUND.ALL/", "unknown event" },
	    { "p5", "LLC-loads", "no event for it" },
	    /* Linux has codes for these, which count nothing or the reverse. */
	    { "alderlake", "cpu_core/node-loads/", "no event for it" },
	    { "westmereep-sp", "node-load-misses", "no event for it" },
	    { "sapphirerapids", "slots,cs,topdown-retiring", "{slots," },
	    { "k8", "bus-cycles", "no event for it" },
	    { "neoverse-n1", "r1e", "keeps that event" },
	};

	check(v, nitems(v));
}

TEST(qualifiers)
{
	static const struct refusal	v[] = {
	    { "skylake", "cycles:c=256", "from 0 to 0xff" },
	    { "skylake", "cycles:c=", "from 0 to 0xff" },
	    { "skylake", "cycles:c", "needs a value" },
	    { "skylake", "cycles:c=1:c=2", "contradicts" },
	    { "skylake", "UOPS_ISSUED:ANY:e", "needs a threshold" },
	    { "skylake", "cycles:z", "of CPU_CLK_UNHALTED.THREAD; see pctr" },
	    { "skylake", "cycles/x=1/", "THREAD; see pctr-events(7)" },
	    { "skylake", "cycles:R", "takes sampling" },
	    { "skylake", "cycles:ue", "PMU alone" },
	    { "skylake", "{cycles,cs}:e", "PMU alone" },
	    { "skylake", "cycles/cpu=0/", "-C chooses" },
	    { "skylake", "cs/no-inherit/", "children always count" },
	    { "skylake", "cpu/r3c,config2=1/", "not a mask or qualifier" },
	    { "skylake", "cycles:excl", "not supported" },
	    { "skylake", "cpu/r3c,percore=1/", "not supported" },
	    { "skylake", "cpu/r3c,pc/", "bits 0x80000" },
	    { "skylake", "cpu/event=0x100/", "from 0 to 0xff" },
	    { "skylake", "r20000003c0", "cannot take the bits" },
	    { "skylake", "cycles:eq", "equality" },
	    { "skylake", "ref-cycles:c=1", "with a threshold" },
	    { "skylake", "r400", "no counter" },
	    { "skylake", "L2_RQSTS.MISS:config1=1", "no second register" },
	    { "skylake", "L2_RQSTS:0x100", "too large" },
	    { "skylake", "L2_RQSTS:3f", "hex starts with 0x" },
	    { "skylake", "L2_RQSTS:1:2", "0 or 1" },
	    { "skylake", "cpu/event=0x24,umask=1,umask=2/", "twice" },
	    { "skylake", "L2_RQSTS.MISS,core=all", "does not take core=" },
	    { "intel", "dTLB-loads:c=1", "generic event" },
	    { "icelake", "cycles:t", "both threads" },
	    { "core2", "cycles,any", "both threads" },
	    { "silvermont", "cycles:intx", "no transactions" },
	    { "atom", "L2_LD,core=some", "this or all" },
	    { "atom", "L2_LD,core=this+all", "one value" },
	    { "atom", "L2_LD,cachestate=mo", "m, e, s and i" },
	    { "atom", "L2_LD,agent=any", "does not take agent=" },
	    { "p6", "L2_LD,umask=q", "no mask q" },
	    { "p6", "EMON_KNI_PREF_MISS,umask=t1+t2", "one mask" },
	    { "p5", "DATA_READ:c=1", "has no c" },
	    { "p5", "DATA_READ:0x1", "no unit mask" },
	    { "k8", "r1000000c0", "no counter" },
	    { "amdzen3", "cycles:t", "has no t" },
	    { "amdzen3", "r100000000c0", "cannot take the bits" },
	    { "p4", "BRANCH_RETIRED:0x10", "only in the bits 0xf" },
	    { "p4", "0x040008000003a000", "MEMORY_CANCEL or MACHINE_CLEAR" },
	    { "p4", "BRANCH_RETIRED:0", "count nothing" },
	    { "p4", "BRANCH_RETIRED,threshold=16", "from 0 to 0xf" },
	    { "p4", "BRANCH_RETIRED:c=1", "has no c" },
	    { "p4", "BRANCH_RETIRED,cascade", "not needed" },
	    { "p4", "BRANCH_RETIRED,active=some", "none, single" },
	    { "p4", "REPLAY_EVENT:L1_LD_MISS:L2_LD_MISS", "one metric" },
	    { "p4", "r6000020000030000", "Linux has no event 48" },
	    { "power8", "cycles:c=1", "has no c" },
	    { "power8", "r50002", "PMC5" },
	    { "power8", "r116080", "hypervisor" },
	    { "power9", "r3000100", "reserved" },
	    { "power10", "r8000000000000002", "cannot take the bits" },
	    { "neoverse-n1", "r10000", "cannot take the bits" },
	};

	check(v, nitems(v));
}

TEST(modes)
{
	static const struct refusal	v[] = {
	    { "skylake", "cs:u", "only in kernel mode" },
	    { "skylake", "{faults,migrations}:u", "only in kernel mode" },
	    { "skylake", "task-clock:u", "user_time" },
	    { "skylake", "cpu-clock:k", "user_time" },
	    { "skylake", "duration_time:u", "user_time" },
	    { "skylake", "faults:G", "ignores :G" },
	    { "skylake", "faults:h", "hypervisor" },
	    { "skylake", "faults:c=1", "not a modifier" },
	    { "skylake", "cycles:h", "no hypervisor mode" },
	    { "skylake", "cycles:I", "idle" },
	    { "skylake", "cycles:u=0:k=0", "no mode" },
	    { "skylake", "cycles:u:u=0", "ruled out" },
	    { "skylake", "0x4100c0:k", "contradict" },
	    { "power9", "cycles:G", "guest" },
	};

	check(v, nitems(v));
	use("skylake");
	refused("cycles:k", U, "contradicts -u");
	refused("0x4300c0", K, "contradicts -k");
	refused("cs", U, "leave out -u");
}

static char *
repeat(const char *start, const char *piece, size_t n)
{
	char	*text = xcalloc(strlen(start) + n * strlen(piece) + 1, 1), *s;

	for (s = stpcpy(text, start); n > 0; n--)
		s = stpcpy(s, piece);
	return text;
}

TEST(limits)
{
	use("skylake");
	ATF_CHECK_EQ(1024, list_of(repeat("cs", ",cycles", 1023)).n);
	/* The list holds one already. */
	refused(repeat("cs", ",cycles", 1023), 0, "at most 1024 events");
	refused(repeat("cs", ",cs", 300000), 0, "at most 1024 events");
	ATF_CHECK_EQ(4096 - strlen("cs:name="),
	    strlen(event_of(repeat("cs:name=", "x", 4088))->text));
	refused(repeat("cs:name=", "x", 4089), 0, "at most 4096 bytes");
	refused(repeat("", "x", 1000000), 0, "at most 4096 bytes");
	refused(repeat("", "x", 4096), 0, "unknown event");
	refused(repeat("cycles", ":u", 64), 0, "at most 64 parts");
	refused(repeat("", "{", 100000), 0, "nested");
	refused(repeat("", "iap-", 1000), 0, "unknown event");
}

/* Scraps of the grammar in any order: a refusal, or text that parses back. */
TEST(random_text)
{
	static const char *const	tables[] = {
		"skylake", "alderlake", "atom", "p4", "p5", "power9", "amdzen3"
	}, *const scraps[] = {
		"cycles", "cpu", "cpu_atom", "L2_LD", "UOPS_ISSUED", "cs",
		    "mem",
		"EXECUTION_EVENT", "REPLAY_EVENT", "r1b7", "0x41", "1", "0",
		    "u",
		"k", "e", "i", "any", "c=1", "event=3", "umask=", "name=",
		    "tagger=",
		"config1=5", "core=all", "slots", "::", "'", "+", " ", "=", "{",
		    "}",
		":", ":", ":", ":", ",", ",", "/", "/", ".", "\xff"
	};
	struct event_list	 list;
	const char		*text;
	uint64_t		 mark;
	size_t			 i, j, accepted = 0;

	event_suggests = false;
	for (i = 0; i < 35000; i++) {
		if (i % 5000 == 0)
			use(tables[i / 5000]);
		mark = xmark();
		for (text = scraps[pick(11)], j = pick(6); j > 0; j--)
			text = xasprintf("%s%s%s", text, pick(2) ? ":" : "",
			    scraps[pick(nitems(scraps))]);
		list = (struct event_list){ 0 };
		if (event_parse(&list, text, 0) == -1)
			ATF_REQUIRE(list.n == 0 && *failure() != '\0');
		else if (list.n == 1) {
			text = event_canonical(list.v);
			ATF_CHECK_STREQ(text, event_canonical(event_of(text)));
			accepted++;
		}
		xfree_since(mark);
	}
	ATF_CHECK(accepted > 2000);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, syntax);
	ATF_TP_ADD_TC(tp, names);
	ATF_TP_ADD_TC(tp, qualifiers);
	ATF_TP_ADD_TC(tp, modes);
	ATF_TP_ADD_TC(tp, limits);
	ATF_TP_ADD_TC(tp, random_text);
	return atf_no_error();
}
