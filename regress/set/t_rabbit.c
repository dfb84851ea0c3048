/* SPDX-License-Identifier: ISC */

#include <string.h>

#include "load.h"
#include "plan.h"

#define REFS	"0x43 0 1 1 0x0 0 0 data_mem_refs\n"
#define INSTS	"0xc0 0 1 1 0x0 0 0 inst_retired\n"
#define PAIR	INSTS REFS

static const char file[] =
    "# Two ratios, with 0x10 kept for counter 0.\n"
    "# -number 3\n"
    "--event_pairs 2\n"
    "# A -Label line names the pair after it; --event_pairs counts them\n"
    "# 0x05 0 1 1 0x0 0 0 misalign_mem_ref\n"
    "-Label References - per instruction, take 1\n"
    PAIR
    "# -Label An old label\n"
    "-Label Shared lines (L2)\n"
    "0x2e 0 1 1 0xf 0 0 l2_rqsts # all\n"
    "0x2e 0 1 1 0x2 0 0 l2_rqsts\n";

static void
check_file(const char *text)
{
	const char	*counts = "INST_RETIRED=8 DATA_MEM_REFS=2 "
			    "L2_RQSTS:0x0f=10 L2_RQSTS:0x02=4";

	accepts(text);
	ATF_CHECK_STREQ("INST_RETIRED,DATA_MEM_REFS | "
	    "L2_RQSTS:0x0f,L2_RQSTS:0x02", groups());
	ATF_CHECK_EQ(2, metrics.n);
	check_value("References - per instruction, take 1", counts, 0.25);
	check_value("Shared lines (L2)", counts, 0.4);
}

static const char *
with_breaks(const char *end)
{
	const char	*text = "";
	char		*rest = xstrdup(file);

	while (rest != NULL)
		text = xasprintf("%s%s%s", text, strsep(&rest, "\n"), end);
	return text;
}

CASE(pairs)
{
	use_table("p6");
	check_file(file);
	check_file(with_breaks(" \t\r\n\r\n"));
	accepts("-label\n-number 2\nC0\t0 1 1 0 0 0\n"
	    "0X43 0 1 1 00 0 0 Any Name");
	check_value("DATA_MEM_REFS per INST_RETIRED",
	    "INST_RETIRED=8 DATA_MEM_REFS=2", 0.25);
}

CASE(lost_line_breaks)
{
	use_table("p6");
	check_file(with_breaks(" "));
	check_file(xasprintf("# Pasted\n%s\n", with_breaks("  ")));
	check_file(strstr(with_breaks(" "), "--event_pairs 2"));
	refuses("# list --event_pairs 2 0xc0 0 1 1 0x0 0 0 a "
	    "0x43 0 1 1 0x0 0 0 b",
	    "f:1: --event_pairs is 2, but the file has 1");
}

/* The word for counter 1, less the enable bit, which the P6 keeps in 0's. */
static uint64_t
second_word(const char *line, unsigned int mode)
{
	ATF_REQUIRE_MSG(load_text(xasprintf(INSTS "%s", line), mode) == 0 &&
	    plan_place(&events, 0) == 0, "%s", failure());
	ATF_CHECK_EQ(0, events.v[0].parts[0].sel.ps_counter);
	ATF_CHECK_EQ(1, events.v[1].parts[0].sel.ps_counter);
	return events.v[1].parts[0].sel.ps_word & ~UINT64_C(0x400000);
}

/* The bits are those of PerfEvtSel in Intel's manual. */
CASE(columns)
{
	use_table("p6");
	ATF_CHECK_EQ(0x00030043, second_word(REFS, 0));
	ATF_CHECK_EQ(0x00010043, second_word(REFS, MODE_USER));
	ATF_CHECK_EQ(0x00010043, second_word("0x43 0 1 0 0x0 0 0 x", 0));
	ATF_CHECK_EQ(0x00020043, second_word("0x43 0 0 1 0x0 0 0 x", 0));
	ATF_CHECK_EQ(0x01030048, second_word("0x48 1 1 1 0x0 0 0 x", 0));
	ATF_CHECK_EQ(0x0c030048, second_word("0x48 1 1 1 0x0 0 12 x", 0));
	ATF_CHECK_EQ(0x02830048, second_word("0x48 0 1 1 0x0 1 2 x", 0));
	ATF_CHECK_EQ(0x0003206e, second_word("0x6e 0 1 1 0x20 0 0 x", 0));
	ATF_CHECK(load_text(INSTS "0x43 0 0 1 0x0 0 0 x", MODE_USER) == -1);
}

CASE(names_off_the_p6)
{
	use_table("k7");
	accepts("0xc0 0 1 1 0x0 0 0 retired_instructions\n"
	    "0x40 0 1 1 0x0 0 0 Data cache accesses\n");
	refuses("\n" PAIR, "f:2: \"inst_retired\" is not the k7 table's name");
	refuses("0x41 0 1 1 0x0 0 0 retired_instructions\n" REFS, "f:1: \"");
	use_table("skylake");
	accepts("0xc4 0 1 1 0x0 0 0 br_inst_retired.all_branches\n"
	    "0x2e 0 1 1 0x41 0 0 longest_lat_cache.miss\n");
	refuses("0x2e 0 1 1 0x4f 0 0 longest_lat_cache.miss\n" REFS, "f:1: \"");
	refuses("0xc4 0 1 1 0x0 0 0\n" REFS, "f:1: \"\" is not");
	use_table("neoverse-n1");
	refuses("0x08 0 1 1 0x0 0 0 inst_retired\n" REFS, "f:1: rabbit files");
	use_table("p5");
	accepts("0x16 0 1 1 0x0 0 0 instructions_executed\n"
	    "0x19 1 1 1 0x0 0 0 write_buffer_full_stall_duration\n");
	ATF_REQUIRE(plan_place(&events, 0) == 0);
	ATF_CHECK_EQ(0x1d9, events.v[1].parts[0].sel.ps_word);
}

CASE(errors)
{
	static const char *const cases[][2] = {
		{ "--event_pairs 2\n" PAIR, "f:1: --event_pairs is 2, but" },
		{ "--event_pairs 0\n" PAIR, "f:1: --event_pairs is 0, but" },
		{ "--event_pairs\n" PAIR, "f:1: --event_pairs needs a number" },
		{ "--event_pairs 0\n", "f: no events" },
		{ "--mesi 2,4\n" PAIR, "f:1: --mesi: unknown keyword" },
		{ PAIR REFS "# end\n", "f:3: this event has no second" },
		{ INSTS "-Label x\n" REFS, "f:2: -Label comes between" },
		{ "-Label x\n-Label y\n" PAIR, "f:2: -Label follows one" },
		{ PAIR "-Label x\n", "f:3: this -Label has no events" },
		{ INSTS "0x143 0 1 1 0x0 0 0 x", "f:2: the event code must" },
		{ INSTS "0x43 2 1 1 0x0 0 0 x", "f:2: the duration must" },
		{ INSTS "0x43 0 1 1 0x0 0 x", "f:2: the comparison value" },
		{ INSTS "0x43 0 1 1 0x0 0 256 x", "f:2: the comparison value" },
		{ INSTS "0x43 0 1 1 0x0 0 0 0 x", "f:2: more than seven" },
		{ INSTS "0x43 0 0 0 0x0 0 0 x", "f:2: user mode and OS mode" },
		{ INSTS "0xc1 0 1 1 0x0 0 0 flops", "f:2: function c1 needs" },
	};
	const char	*text = PAIR;
	size_t		 i;

	use_table("p6");
	for (i = 0; i < nitems(cases); i++)
		refuses(cases[i][0], cases[i][1]);
	for (i = 0; i < 9; i++)
		text = xasprintf("%s%s", text, text);
	accepts(text);
	refuses(xasprintf("%s%s", text, text), "f:1025: more than the limit");
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, pairs);
	ATF_TP_ADD_TC(tp, lost_line_breaks);
	ATF_TP_ADD_TC(tp, columns);
	ATF_TP_ADD_TC(tp, names_off_the_p6);
	ATF_TP_ADD_TC(tp, errors);
	return atf_no_error();
}
