/* SPDX-License-Identifier: ISC */

/* OpenBSD's flags give the words that its manual promises. */

#include <dev/pctr/pctr_rules.h>

#include "common.h"

#define M	PCTR_UM_M

TEST(words)
{
	static const struct {
		const char		*table;
		int			 counter;
		unsigned int		 mode;
		struct event_flags	 flags;
		uint64_t		 word;
		const char		*summary;
	} v[] = {
		{ "core2", 0, U | K, { "40", .states = PCTR_UM_MESI }, 0x430f40,
		    "--ku 40 0f MESI L1D_CACHE_LD" },
		{ "core2", 0, 0, { .function = "40" }, 0x430f40, NULL },
		{ "core2", 0, 0, { .function = "c0" }, 0x4300c0, NULL },
		{ "core2", 0, U, { "0xC0", .threshold = "2", .edge = true,
		    .invert = true }, 0x2c500c0, "ie-u c0 00 +2 INST_RETIRED" },
		{ "core2", 0, 0, { "3c", .umask = "1" }, 0x43013c, NULL },
		{ "core2", 0, 0, { .function = "3c" }, 0x43003c, NULL },
		{ "core2", 0, 0, { "40", .states = M }, 0x430840,
		    "--ku 40 08 M L1D_CACHE_LD" },
		{ "core2", 0, 0, { "2e", .umask = "41" }, 0x43412e, NULL },
		{ "core2", 0, 0, { "2e", .umask = "40", .states = M }, 0x43482e,
		    NULL },
		{ "core2", 1, 0, { .function = "62" }, 0x430062, NULL },
		{ "core2", 1, 0, { "62", .any_agent = true }, 0x432062,
		    "--ku 62 20 A BUS_DRDY_CLOCKS" },
		{ "core2", 0, 0, { .function = "01" }, 0x430001,
		    "--ku 01 00 unknown function" },
		{ "core2", 1, 0, { .function = "DIV" }, 0x430013, NULL },
		{ "core2", 0, K, { "l1d_cache_ld", .states = M }, 0x420840,
		    NULL },
		{ "core2", 2, U, { .function = "c0" }, PCTR_FIXED_U, NULL },
		{ "p6", 0, 0, { .function = "FLOPS" }, 0x4300c1, NULL },
		{ "p6", 0, 0, { .function = "2e" }, 0x430f2e, NULL },
		{ "p5", 0, 0, { "16", .cycles = true }, 0x1d6,
		    "cuk 16 INSTRUCTIONS_EXECUTED" },
		{ "p5", 0, 0, { .function = "2a" }, 0xea,
		    "-uk 2a BUS_OWNERSHIP_LATENCY" },
		{ "p5", 1, 0, { .function = "2a" }, 0xea,
		    "-uk 2a BUS_OWNERSHIP_TRANSFERS" },
		{ "k8", 3, 0, { .function = "76" }, 0x430076, NULL },
		{ "amdzen3", 5, 0, { "28f", .umask = "3" }, 0x20043038f, NULL },
	}, *e;
	struct event_list	 list;
	const struct pctr_sel	*sel;
	uint64_t		 word;

	EACH(e, v) {
		use(e->table);
		list = (struct event_list){ 0 };
		ATF_REQUIRE_MSG(event_from_flags(&list,
		    &e->flags, e->counter, e->mode) == 0 &&
		    plan_place(&list, 0) == 0, "%s", failure());
		sel = &list.v->parts->sel;
		word = pctr_sel_word(&machine()->type->pmu, sel);
		ATF_CHECK_MSG(word == e->word && sel->ps_counter == e->counter,
		    "-f %s: %#" PRIx64, e->flags.function, word);
		if (e->summary != NULL)
			ATF_CHECK_MSG(strncmp(event_summary(list.v),
			    e->summary, strlen(e->summary)) == 0, "%s",
			    event_summary(list.v));
	}
}

TEST(messages)
{
	static const struct {
		const char		*table;
		int			 counter;
		struct event_flags	 flags;
		const char		*words;
	} v[] = {
		{ "p6", 1, { .function = "c1" },
		    "function c1 needs counter 0" },
		{ "p6", 2, { .function = "c0" },
		    "only 2 counters are supported" },
		{ "k8", 4, { .function = "c0" },
		    "only 4 counters are supported" },
		{ "core2", 2, { .function = "c4" }, "needs counters 0-1" },
		{ "core2", 0, { .function = "100" },
		    "invalid function number" },
		{ "core2", 0, { .function = "0x" }, "invalid function number" },
		{ "p5", 0, { .function = "40" }, "invalid function number" },
		{ "core2", 0, { .function = "c0junk" }, "unknown event" },
		{ "core2", 0, { .function = "MUL,DIV" }, "one event" },
		{ "core2", 0, { "c0", .umask = "100" },
		    "invalid unit mask number" },
		{ "core2", 0, { "c0", .umask = "1z" },
		    "invalid unit mask number" },
		{ "core2", 0, { "c0", .threshold = "256" },
		    "threshold is too large: 256" },
		{ "core2", 0, { "c0", .threshold = "-1" },
		    "threshold is too small: -1" },
		{ "core2", 0, { "c0", .threshold = "a" },
		    "threshold is invalid: a" },
		{ "skylake", 0, { .function = "24" },
		    "function 24 needs unit mask specification" },
		{ "core2", 0, { "c0", .states = M }, "does not take -M" },
		{ "core2", 0, { "c0", .any_agent = true }, "does not take -A" },
		{ "core2", 0, { "40", .states = M, .any_agent = true },
		    "-A does not go with" },
		{ "core2", 0, { "c0", .cycles = true }, "a P5 takes -c" },
		{ "p5", 0, { "16", .edge = true }, "later CPUs" },
		{ "p5", 0, { "16", .umask = "1" }, "no unit mask" },
		{ "p4", 0, { .function = "06" }, "give -f a name" },
	}, *e;
	struct event_list	list = { 0 };

	EACH(e, v) {
		use(e->table);
		ATF_CHECK_MSG(event_from_flags(&list, &e->flags, e->counter,
		    0) == -1 && strstr(failure(), e->words) != NULL,
		    "no '%s' in: %s", e->words, failure());
		ATF_REQUIRE(list.n == 0 && list.ngroups == 0);
	}
}

TEST(summaries)
{
	static const char *const	v[][3] = {
		{ "skylake", "branch-misses",
		    "--ku c5 00 BR_MISP_RETIRED.ALL_BRANCHES" },
		{ "skylake", "instructions", "--ku c0 00 INST_RETIRED.ANY" },
		{ "skylake", "faults", "--ku page-faults" },
		{ "skylake", "faults:u", "---u page-faults" },
		{ "power8", "PM_MRK_BRU_FIN:k", "--k- 2013a PM_MRK_BRU_FIN" },
		{ "p4", "BRANCH_RETIRED:0xc:thr=2",
		    "--ku 06 0c +2 BRANCH_RETIRED" },
	};
	size_t	i;

	for (i = 0; i < nitems(v); i++) {
		use(v[i][0]);
		ATF_CHECK_STREQ(v[i][2], event_summary(event_of(v[i][1])));
	}
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, words);
	ATF_TP_ADD_TC(tp, messages);
	ATF_TP_ADD_TC(tp, summaries);
	return atf_no_error();
}
