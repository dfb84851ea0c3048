/* SPDX-License-Identifier: ISC */

/* Reading table files. */

#include <sys/stat.h>

#include <atf-c.h>
#include <string.h>

#include "table.h"

/* Three lines, so that the next is line 4. */
#define HEAD	"pctr-table 1\nfamily intel\nsection cpu general=4 fixed=0\n"

static int
parse(struct table *t, const char *text)
{
	struct textfile	tf;

	if (textfile_from(&tf, "t", text, strlen(text)) == -1)
		return -1;
	return table_parse(t, &tf);
}

static void
check_failure(int status, const char *where, const char *cause)
{
	ATF_CHECK_MSG(status == -1 &&
	    strncmp(failure(), where, strlen(where)) == 0 &&
	    strstr(failure(), cause) != NULL, "want %s%s, got %d: %s", where,
	    cause, status, failure());
}

static void
refused(const char *text, const char *where, const char *cause)
{
	struct table	t;

	check_failure(parse(&t, text), where, cause);
}

static char *
repeated(char c, size_t n)
{
	return memset(xcalloc(n + 1, 1), c, n);
}

/* The head, then n lines made from a number. */
static char *
numbered(const char *head, const char *before, const char *after, size_t n)
{
	char	*text, *end;
	size_t	 i;

	text = xcalloc(strlen(head) + 1 +
	    n * (strlen(before) + strlen(after) + 8), 1);
	end = stpcpy(text, head);
	for (i = 0; i < n; i++)
		end += sprintf(end, "%s%zu%s\n", before, i, after);
	return text;
}

ATF_TC_WITHOUT_HEAD(bad_header);
ATF_TC_BODY(bad_header, tc)
{
	static const char *const cases[][3] = {
		{ "", "t: ", "empty" },
		{ "# only this\n", "t: ", "empty" },
		{ "My events\npctr-table 1\n", "t:1: ", "starts with" },
		{ "[\n{}]\n", "t:1: ", "pctr-import" },
		{ "\n\npctr-table 2\n", "t:3: ", "version 1" },
		{ "pctr-table 1\n", "t: ", "no \"section\"" },
		{ "pctr-table 1\nfamily vax\n", "t:2: ", "family \"vax\"" },
		{ "pctr-table 1\nfamily p6\nfamily p5\n", "t:3: ", "another" },
		{ "pctr-table 1\nsection cpu general=2\n", "t:2: ", "family" },
		{ "pctr-table 1\nevent A 0x1\n", "t:2: ", "\"section\"" },
		{ "pctr-table 1\ncpu Intel-6-4G\n", "t:2: ", "not a CPU id" },
		{ "pctr-table 1\ncpu Intel-6-5..4\n", "t:2: ", "not a CPU id" },
		{ "pctr-table 1\ncpu X-6-1-2-3\n", "t:2: ", "not a CPU id" },
		{ "pctr-table 1\nname a/b\n", "t:2: ", "bad name" },
		{ "pctr-table 1\r\n\r\ntitle\r\n", "t:3: ", "title" }
	};
	size_t	i;

	for (i = 0; i < nitems(cases); i++)
		refused(cases[i][0], cases[i][1], cases[i][2]);
}

ATF_TC_WITHOUT_HEAD(bad_line);
ATF_TC_BODY(bad_line, tc)
{
	static const char *const cases[][2] = {
		{ "evnet B 0x1", "keyword \"evnet\"" },
		{ "event", "name is missing" },
		{ "event B", "a code" },
		{ "event B 10", "with its 0x" },
		{ "event B 0x1g", "not a number" },
		{ "event B -0x1", "not a number" },
		{ "event B 0x10000000000000000", "not a number" },
		{ "event B 0x4300c0", "write 0xc0" },
		{ "event B\033[2J 0x1", "bad name" },
		{ "event a-b 0x2", "already an event" },
		{ "event B 0x1 Loads that miss", "after \" -- \"" },
		{ "event B 0x1 counters=4", "section lacks" },
		{ "event B 0x1 fixed=1", "section lacks" },
		{ "event B 0x1 counters=none", "no counter" },
		{ "event B 0x1 counters=3-1", "backwards" },
		{ "event B 0x1 counters=0,", "list of counters" },
		{ "event B 0x1 counters=32", "list of counters" },
		{ "event B 0x1 extra=0x1", "needs msr=" },
		{ "event B 0x1 msr=0x0", "not a second register" },
		{ "event B 0x1 msr=0x1,0x2,0x3,0x4,0x5", "more than 4" },
		{ "event B 0x1 errata=", "errata=" },
		{ "event B,X 0x1", "already an alias" },
		{ "mask m 0x2", "already has" },
		{ "mask N 0x10000", "0xffff" },
		{ "mask N 0x1 sampled", "unknown attribute" },
		{ "alias Y", "needs a name and an event" },
		{ "alias Y, Z A.B", "no blank" },
		{ "alias x A.B", "already an alias" },
		{ "amend B counters=0", "no event B" },
		{ "drop B", "no event B" },
		{ "section cpu general=2", "cannot lose" },
		{ "section other", "number of counters" },
		{ "section other general=32 fixed=0", "limit of 32" },
		{ "section cpu features=turbo", "feature \"turbo\"" },
		{ "include ./missing", "missing" }
	};
	size_t	i;

	for (i = 0; i < nitems(cases); i++)
		refused(xasprintf(HEAD "event A.B,X 0x1\nmask M 0x1\n%s\n",
		    cases[i][0]), "t:6: ", cases[i][1]);
	refused(HEAD "mask M 0x1\n", "t:4: ", "follow its event");
}

ATF_TC_WITHOUT_HEAD(as_people_save_it);
ATF_TC_BODY(as_people_save_it, tc)
{
	static const char *const texts[] = {
		HEAD "event L2.HIT 0x1a4 counters=1 -- Hits\n",
		HEAD "event L2.HIT 0x1a4 counters=1 -- Hits",
		"\xef\xbb\xbf" HEAD "event L2.HIT 0x1a4 counters=1 -- Hits\n",
		"pctr-table 1\r\nfamily intel\r\nsection cpu general=4\r\n"
		"event L2.HIT 0x1a4 counters=1 -- Hits\r\n",
		"pctr-table 1\rfamily intel\rsection cpu general=4\r"
		"event L2.HIT 0x1a4 counters=1 -- Hits\r",
		"# Mine\n\n  " HEAD "\n \n\tevent\tL2.HIT\t\t0x1a4  counters=1"
		"\t--\tHits \t\n\n",
		HEAD "event\xc2\xa0L2.HIT 0x1a4 counters=1 -- Hits\n",
		"PCTR-TABLE 1\nFamily INTEL\nSECTION CPU General=4\n"
		"Event l2.hit 0X1A4 COUNTERS=1 -- Hits\n"
	};
	struct table		t;
	struct table_event	e;
	char			text[TABLE_TEXT_SIZE];
	size_t			i;

	for (i = 0; i < nitems(texts); i++) {
		ATF_REQUIRE_MSG(parse(&t, texts[i]) == 0, "%zu: %s", i,
		    failure());
		ATF_CHECK_STREQ("cpu", t.section[0].name);
		ATF_REQUIRE(table_find(&t, 0, "L2:hit", &e));
		table_describe(&t, 0, &e, text);
		ATF_CHECK_MSG(e.raw == 0x1a4 && e.counters == 0x2 &&
		    strcmp(text, "Hits") == 0, "text %zu", i);
	}
}

ATF_TC_WITHOUT_HEAD(limits);
ATF_TC_BODY(limits, tc)
{
	struct table	t;

	ATF_CHECK(parse(&t, xasprintf(HEAD "event %s 0x1 -- %s\n",
	    repeated('A', 127), repeated('a', 255))) == 0);
	refused(xasprintf(HEAD "event %s 0x1\n", repeated('A', 128)), "t:4: ",
	    "127");
	refused(xasprintf(HEAD "event A 0x1 -- %s\n", repeated('a', 256)),
	    "t:4: ", "255");
	refused(xasprintf(HEAD "alias A %s\n", repeated('a', 4096)), "t:4: ",
	    "4095");
	refused(numbered(HEAD "event A 0x1\n", "mask M", " 0x1", 257),
	    "t:261: ", "256 masks");
	refused(numbered(HEAD, "section s", " general=1", 4), "t:7: ",
	    "4 sections");
	refused(HEAD "section cpu_atom general=1\n", "t: ", "are several");
	refused(repeated('#', TEXTFILE_MAX + 1), "t: ", "16 MiB");
	check_failure(table_open(&t, "/dev/zero"), "/dev/zero: ", "16 MiB");
}

/* Work that grew with the square of the size would pass the time limit. */
ATF_TC(many_events);
ATF_TC_HEAD(many_events, tc)
{
	atf_tc_set_md_var(tc, "timeout", "60");
}
ATF_TC_BODY(many_events, tc)
{
	struct table		t;
	struct table_event	e;

	ATF_REQUIRE(parse(&t, numbered(HEAD, "event E", " 0x2e", 400000)) == 0);
	ATF_CHECK_EQ(400000, t.section[0].nevents);
	ATF_CHECK(table_find(&t, 0, "e399999", &e) && e.raw == 0x2e);
	ATF_CHECK(!table_find(&t, 0, "e400000", &e));
}

ATF_TC_WITHOUT_HEAD(includes);
ATF_TC_BODY(includes, tc)
{
	struct table	t;

	ATF_REQUIRE(mkdir("d", 0700) == 0 && mkfifo("d/pipe", 0600) == 0);
	atf_utils_create_file("d/base", HEAD "event A 0x1\nalias x A\n");
	atf_utils_create_file("d/mine.tbl",
	    "pctr-table 1\ninclude base\nevent B 0x2\nalias x B\n");
	ATF_REQUIRE_MSG(table_open(&t, "d/mine.tbl") == 0, "%s", failure());
	ATF_CHECK_STREQ("mine", t.name);
	ATF_CHECK_EQ(2, t.section[0].nevents);
	ATF_CHECK_STREQ("B", table_alias(&t, 0, "X"));

	atf_utils_create_file("d/bad", "\nevent\n");
	refused(HEAD "include d/bad\n", "d/bad:2: ", "name is missing");
	refused(HEAD "include d/pipe\n", "t:4: ", "not a regular file");
	atf_utils_create_file("d/loop", "include loop\n");
	refused(HEAD "include d/loop\n", "d/loop:1: ", "8 deep");
	atf_utils_create_file("d/big", "%s\n", repeated('#', TEXTFILE_MAX / 2));
	refused(HEAD "include d/big\ninclude d/big\n", "t:5: ", "16 MiB");
}

static void
check_sample_events(const struct table *t)
{
	struct table_event	e;
	struct table_mask	m;
	char			text[TABLE_TEXT_SIZE];

	ATF_REQUIRE(table_find(t, 0, "CLOCK", &e));
	ATF_CHECK(e.raw == 0x3c && e.counters == 0xff && e.fixed == 0x2);
	ATF_CHECK(e.errata == NULL && e.tagger == NULL && e.msr[0] == 0);
	table_describe(t, 0, &e, text);
	ATF_CHECK_STREQ("Cycles -- all of them", text);
	ATF_CHECK(table_find(t, 1, "CLOCK", &e) && e.raw == 0x13c);

	ATF_REQUIRE(table_find(t, 0, "REMOTE", &e));
	ATF_CHECK(e.counters == 0xd && e.extra == 0x3fbfc00001);
	ATF_CHECK(e.msr[0] == 0x1a6 && e.msr[1] == 0x1a7 && e.msr[2] == 0);
	ATF_CHECK(e.msr_code[0] == 0x12a && e.msr_code[1] == 0x12b);
	ATF_CHECK_EQ(TF_ALONE | TF_SHARED, e.flags);
	ATF_CHECK_STREQ("X1,X2", e.errata);

	ATF_REQUIRE(table_find(t, 0, "WIDE", &e));
	ATF_CHECK(e.raw == 0x200000000c4 && e.counters == 0x80);
	ATF_CHECK_EQ(TF_SAMPLED, e.flags);
	ATF_CHECK_EQ(e.index, table_scan(t, 0, 0, UINT64_MAX, e.raw));
	ATF_CHECK_EQ(4, table_scan(t, 0, 0, UINT64_MAX, 0xc4));

	ATF_REQUIRE(table_find(t, 0, "L2_LD", &e));
	ATF_CHECK_EQ(TF_MESI | TF_AGENT | TF_CORE | TF_PREFETCH |
	    TF_SNOOPRESPONSE | TF_SNOOPTYPE | TF_NEEDS_MASK | TF_ONE_MASK,
	    e.flags);
	ATF_REQUIRE(e.nmasks == 2 && e.linux_index == 9);
	ATF_CHECK_STREQ("CLOCK:u", e.tagger);
	table_mask(t, 0, &e, 0, &m);
	ATF_CHECK_STREQ("I,INVALID", m.name);
	ATF_CHECK_STREQ("Misses", m.description);
	ATF_CHECK(m.value == 0x1 && m.field == 0xf && m.tagger == NULL);
	table_mask(t, 0, &e, 1, &m);
	ATF_CHECK(m.value == 0x8000 && m.extra == 0x100000002);
	ATF_CHECK_EQ(UINT32_MAX, m.field);
	ATF_CHECK_STREQ("WIDE", m.tagger);
}

ATF_TC_WITHOUT_HEAD(version1);
ATF_TC_BODY(version1, tc)
{
	struct table			 t;
	const struct table_section	*s = t.section;

	ATF_REQUIRE_MSG(table_open(&t, xasprintf("%s/version1.tbl",
	    atf_tc_get_config_var(tc, "srcdir"))) == 0, "%s", failure());
	ATF_CHECK_STREQ("sample", t.name);
	ATF_CHECK_STREQ("A made-up hybrid CPU", t.title);
	ATF_CHECK(t.family == FAMILY_INTEL && t.signature == 0xc0652);
	ATF_REQUIRE(t.nsections == 2 && s[0].nevents == 4);
	ATF_CHECK(s[0].general == 8 && s[0].fixed == 0xb && s[0].version == 6);
	ATF_CHECK(s[0].coretype == 0x40000003 && s[0].features ==
	    (PCTR_FEAT_SMT | PCTR_FEAT_EQ | PCTR_FEAT_UMASK2));
	ATF_CHECK_STREQ("cpu_atom", s[1].name);
	ATF_CHECK_STREQ("CLOCK:c=1", table_alias(&t, 0, "clocks"));
	ATF_CHECK_STREQ("CLOCK", table_alias(&t, 0, "ticks"));
	ATF_CHECK_STREQ("BROAD", table_alias_at(&t, 0, 0));
	ATF_CHECK(table_alias_at(&t, 0, 4) == NULL);
	ATF_CHECK(table_alias(&t, 1, "cycles") == NULL);
	check_sample_events(&t);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, bad_header);
	ATF_TP_ADD_TC(tp, bad_line);
	ATF_TP_ADD_TC(tp, as_people_save_it);
	ATF_TP_ADD_TC(tp, limits);
	ATF_TP_ADD_TC(tp, many_events);
	ATF_TP_ADD_TC(tp, includes);
	ATF_TP_ADD_TC(tp, version1);
	return atf_no_error();
}
