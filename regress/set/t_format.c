/* SPDX-License-Identifier: ISC */

#include <math.h>
#include <stdlib.h>

#include "load.h"

#define HEAD	"pctr-set 1\n"
#define AB	HEAD "event a = cs\nevent b = faults\n"
#define CORE	HEAD "event a = r01\nevent b = r02\nevent c = r03\n" \
		"event d = r04\nevent e = r05\n"

/* In the line, @ is its number, from 1, and ^ the number before. */
static const char *
repeated(const char *before, const char *line, size_t n, const char *after)
{
	const char	*s;
	char		*text;
	size_t		 i, size;
	FILE		*fp = open_memstream(&text, &size);

	ATF_REQUIRE(fp != NULL);
	fputs(before, fp);
	for (i = 1; i <= n; i++)
		for (s = line; *s != '\0'; s++)
			if (*s == '@' || *s == '^')
				fprintf(fp, "%zu", *s == '@' ? i : i - 1);
			else
				putc(*s, fp);
	fputs(after, fp);
	ATF_REQUIRE(fclose(fp) == 0);
	s = xstrdup(text);
	free(text);
	return s;
}

CASE(arithmetic)
{
	static const struct {
		const char	*formula;
		double		 value;
	} cases[] = {
		{ "a + b * 2", 12 }, { "(a + b) * 2", 18 }, { "a - b - 1", 2 },
		{ "a / b / 2", 1 }, { "a/b*2", 4 }, { "-a + b", -3 },
		{ "a - -b", 9 }, { "a * -(b - 1)", -12 },
		{ ".5 + 1e3", 1000.5 },
		{ "min(a, b, 4)", 3 }, { "MAX (a,b)", 6 }, { "A / Seconds", 3 },
		{ "a / (b - 3)", NAN }, { "0 / 0", NAN },
		{ "1 / (1 / 0)", NAN },
		{ "max(0, a / 0)", NAN }, { "min(a / 0, 1)", NAN },
		{ "1e308 * 10", NAN }, { "1 / (1e308 * 10)", NAN },
	};
	size_t	i;

	for (i = 0; i < nitems(cases); i++) {
		accepts(xasprintf(AB "metric m = %s", cases[i].formula));
		check_value("m", "cs=6 faults=3", cases[i].value);
	}
	accepts(AB "metric m = max(1, 0 * b)\nmetric z = -(a - a)");
	check_value("m", "cs=6", NAN);
	ATF_CHECK(!signbit(value_of("z", "cs=6")));
}

CASE(shares)
{
	accepts(AB "share p = a\nlabel P\nshare q = b\nshare r = b - a\n"
	    "let gap = 0\nshare s = a\n");
	ATF_CHECK(metrics.v[0].share);
	ATF_CHECK_STREQ("%", metrics.v[0].unit);
	check_value("P", "cs=3 faults=1", 75);
	check_value("q", "cs=3 faults=1", 25);
	check_value("r", "cs=3 faults=1", 0);
	check_value("s", "cs=3 faults=1", 100);
	check_value("P", "cs=3", NAN);
	check_value("P", "cs=0 faults=0", NAN);
}

/* The K8 has four counters, and one is kept for the watchdog. */
CASE(grouping)
{
	static const char *const cases[][2] = {
		{ "", "r01 | r02 | r03 | r04 | r05" },
		{ "metric m = b / a\nmetric n = d / c",
		    "r01,r02 | r03,r04 | r05" },
		{ "metric m = b / a\nmetric n = e / a\nmetric o = e / b",
		    "r01,r02,r05 | r03 | r04" },
		{ "metric m = b / a\nmetric n = c / a\nmetric o = d / a",
		    "r01,r02,r03 | r01 #2,r04 | r05" },
		{ "let l = a + b\nmetric m = l / (c + d)",
		    "r01,r02,r03,r04 | r05" },
		{ "metric m = a + b\nmetric n = m / (c + d)",
		    "r01,r02 | r03,r04 | r05" },
		{ "group e a", "r01,r05 | r02 | r03 | r04" },
		{ "event k = cs\nmetric m = a / k",
		    "r01 | r02 | r03 | r04 | r05 | cs" },
	};
	size_t	i;

	use_table("k8");
	for (i = 0; i < nitems(cases); i++) {
		accepts(xasprintf(CORE "%s", cases[i][0]));
		ATF_CHECK_STREQ(cases[i][1], groups());
	}
	refuses(CORE "metric m = a + b + c + d + e",
	    "f:7: these 5 events cannot be counted together");
	use_table("amdzen3");
	accepts(CORE "metric m = a / b\nmetric n = c / d\nmetric o = a / c");
	ATF_CHECK_STREQ("r01,r02,r03,r04 | r05", groups());
}

CASE(a_ratio_reads_its_own_group)
{
	const char	*counts = "r01=10 r02=20 r01 #2=100 r04=50";

	use_table("k8");
	accepts(CORE "metric m = b / a\nmetric n = c / a\nmetric o = d / a\n"
	    "beside a\nmetric p = m + o");
	check_value("m", counts, 2);
	check_value("o", counts, 0.5);
	check_value("p", counts, 2.5);
	ATF_CHECK_STREQ("r01 #2", events.v[metrics.v[2].beside].text);
	ATF_CHECK(events.v[0].parts != events.v[3].parts);
}

CASE(a_second_set_is_appended)
{
	use_table("skylake");
	ATF_REQUIRE(load_named("branch") == 0);
	ATF_REQUIRE(set_load(&events, &metrics, "branch", MODE_USER) == 0);
	ATF_CHECK_STREQ("instructions,branches,branch-misses | instructions #2,"
	    "branches #2,branch-misses #2", groups());
	ATF_CHECK(events.v[0].mode == 0 && events.v[3].mode == MODE_USER);
	ATF_CHECK((events.v[0].flags & EF_OPTIONAL) == 0);
	check_value("of branches mispredicted #2", "branches=1 branch-misses=1 "
	    "branches #2=50 branch-misses #2=1", 2);
}

CASE(optional_events_need_every_core)
{
	use_table("alderlake");
	accepts(HEAD "optional cycles\noptional TOPDOWN.SLOTS\n"
	    "if has TOPDOWN.SLOTS\nrefuse wrongly\nend");
	ATF_CHECK_STREQ("cycles", groups());
	ATF_CHECK_EQ(2, events.v[0].nparts);
	accepts(HEAD "each core\noptional TOPDOWN.SLOTS\nend");
	ATF_CHECK_STREQ("cpu_core/TOPDOWN.SLOTS/", groups());
}

ATF_TC_WITHOUT_HEAD(version_1);
ATF_TC_BODY(version_1, tc)
{
	const char	*counts = "cycles=100 work done=300 branch-misses=7";
	const char	*path = xasprintf("%s/version1.set",
			    atf_tc_get_config_var(tc, "srcdir"));

	use_table("skylake");
	ATF_REQUIRE_MSG(load_named(path) == 0, "%s", failure());
	ATF_CHECK_STREQ("cycles,work done,branches | page-faults | "
	    "branch-misses", groups());
	ATF_REQUIRE_EQ(4, metrics.n);
	ATF_CHECK_STREQ("furlongs", metrics.v[0].unit);
	ATF_CHECK_EQ(1, metrics.v[0].beside);
	check_value("speed, in #1 units", counts, 150);
	check_value("unused", counts, 25);
	check_value("missed", counts, 7);
	use_table("k8");
	ATF_REQUIRE_MSG(load_named(path) == 0, "%s", failure());
	check_value("unused", counts, 0);
}

CASE(as_people_save_it)
{
	accepts("\xef\xbb\xbf# A title\r\n\r\n  PCTR-SET\t1  # version\r\n"
	    "Event A=CS \r\n\tEVENT\xc2\xa0" "b  =  faults\rMetric m=a/B\r\n"
	    "  Label Caf\xc3\xa9 = \"x\"\r\n\x1a");
	check_value("Caf\xc3\xa9 = \"x\"", "CS=6 faults=3", 2);
}

CASE(errors)
{
	static const char *const cases[][2] = {
		{ "", "f: no events" },
		{ HEAD, "f: no events" },
		{ "My set\n" AB, "f:1: expected \"pctr-set 1\" first" },
		{ "pctr-set 2\n", "f:1: this pctr reads version 1" },
		{ HEAD "\n\nevnet cs", "f:4: evnet: unknown keyword" },
		{ HEAD "if table x\nevnet cs\nend", "f:3: evnet: unknown" },
		{ HEAD "event", "f:2: \"event\" needs something" },
		{ HEAD "event a =", "f:2: expected \"name = event\"" },
		{ HEAD "event cycels", "f:2: " },
		{ HEAD "event cs,faults", "f:2: cs,faults: give each event" },
		{ AB "event A = cs", "f:4: A: this name is taken" },
		{ AB "let seconds = 1", "f:4: seconds: this name is taken" },
		{ AB "metric a-b = 1", "f:4: expected \"name = formula\"" },
		{ AB "metric m = m", "f:4: m: no event, let or metric" },
		{ AB "metric m = a +", "f:4: expected a number, a name" },
		{ AB "metric m = (a", "f:4: expected an operator or \")\"" },
		{ AB "metric m = (a, b)", "f:4: expected an operator or" },
		{ AB "metric m = a b",
		    "f:4: expected one of + - * / at \"b\"" },
		{ AB "metric m = 1e999", "f:4: expected a number in range" },
		{ AB "metric m = min(a, 1,000)", "f:4: a comma inside" },
		{ AB "metric m = max a", "f:4: expected \"(\"" },
		{ AB "unit x", "f:4: a unit must follow its metric" },
		{ AB "let l = 1\nlabel x", "f:5: a label must follow" },
		{ AB "metric m = 1\nbeside m", "f:5: m: no event above" },
		{ AB "group a c", "f:4: c: no event above" },
		{ AB "absent c\nshare s = c", "f:5: s: a share needs events" },
		{ AB "if smt\n\n", "f:4: this block has no \"end\"" },
		{ AB "end", "f:4: \"end\" without" },
		{ AB "else", "f:4: no \"if\" is open" },
		{ AB "if smt\nelse\nelif smt\nend", "f:6: no \"if\" is open" },
		{ AB "if smt\nelse if smt\nend",
		    "f:5: \"else\" takes nothing" },
		{ AB "if weather\nend", "f:4: a condition is" },
		{ AB "each core\neach core", "f:5: expected \"each core\"" },
		{ AB "each core\nlet l = 1\nend\nlet m = l",
		    "f:7: l: no event" },
		{ AB "refuse too old",
		    "f: not for this CPU (table k8): too old" },
		{ AB "absent c\nmetric m = c", "f: not for this CPU" },
	};
	size_t	i;

	use_table("k8");
	for (i = 0; i < nitems(cases); i++)
		refuses(cases[i][0], cases[i][1]);
}

static const char *
nested(size_t levels)
{
	return repeated(repeated(AB "metric m = ", "max(0, 1 + 1 * ", levels,
	    "1 + 1 * a"), ")", levels, "");
}

CASE(limits)
{
	accepts(nested(64));
	check_value("m", "cs=5", 70);
	refuses(nested(65), "f:4: the formula is deeper than the limit of 64");
	refuses(repeated(AB "metric m = ", "(", 1000000, ""),
	    "f:4: the formula is deeper");
	refuses(repeated(AB "let l0 = a + 1\n", "let l@ = l^ + 1\n", 65, ""),
	    "f:69: the formula is deeper");
	refuses(repeated(AB "let l0 = a\n", "let l@ = l^ + l^\n", 60, ""),
	    "f:23: the names in the formulas stand for more than the limit");
	refuses(repeated(AB, "if smt\n", 65, ""), "f:68: blocks deeper");
	refuses(repeated(AB, "share s@ = a\n", 65, ""), "f:68: more than");
	accepts(repeated(HEAD, "event cs:k\n", 1024, ""));
	ATF_CHECK_STREQ("cs:k #1024", events.v[1023].text);
	refuses(repeated(HEAD, "event cs:k\n", 1025, ""),
	    "f:1026: more than the limit of 1024 events");
	/* The copies count too. */
	use_table("p6");
	refuses(repeated(HEAD "event a = r43\n",
	    "event e@ = rc0\nmetric m@ = a / e@\n", 513, ""),
	    "f: more than the limit of 1024 events");
}

/* Work that grew with the square of these would outlast the time limit. */
CASE(large_files)
{
	accepts(repeated(AB "metric m = 0", " + a", 500000, ""));
	check_value("m", "cs=2", 1000000);
	accepts(repeated(AB, "metric m@ = a / b\nlabel same\n", 100000, ""));
	ATF_CHECK_STREQ("same #100000", metrics.v[99999].label);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, arithmetic);
	ATF_TP_ADD_TC(tp, shares);
	ATF_TP_ADD_TC(tp, grouping);
	ATF_TP_ADD_TC(tp, a_ratio_reads_its_own_group);
	ATF_TP_ADD_TC(tp, a_second_set_is_appended);
	ATF_TP_ADD_TC(tp, optional_events_need_every_core);
	ATF_TP_ADD_TC(tp, version_1);
	ATF_TP_ADD_TC(tp, as_people_save_it);
	ATF_TP_ADD_TC(tp, errors);
	ATF_TP_ADD_TC(tp, limits);
	ATF_TP_ADD_TC(tp, large_files);
	return atf_no_error();
}
