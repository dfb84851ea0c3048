/* SPDX-License-Identifier: ISC */

/* Placing events on counters. */

#include <dev/pctr/pctr_rules.h>

#include "common.h"

#define OFFCORE(n)	"cpu/r1b7,config1=0x1000" #n "/"

/* The counter of each part, with spaces between. */
static const char *
counters_of(const struct event_list *list)
{
	const char	*text = "";
	size_t		 i, j;

	for (i = 0; i < list->n; i++)
		for (j = 0; j < list->v[i].nparts; j++)
			text = xasprintf("%s %u", text,
			    list->v[i].parts[j].sel.ps_counter);
	return text + 1;
}

TEST(assignments)
{
	static const char *const	v[][3] = {
		{ "skylake", "branch-misses,instructions", "0 4" },
		{ "skylake", "cycles,cycles:u,ref-cycles", "5 0 6" },
		{ "skylake", "rc0,r1,r2,r3,r4", "4 0 1 2 3" },
		{ "p6", "INST_RETIRED,FLOPS", "1 0" },
		{ "p6", "DIV,INST_RETIRED", "1 0" },
		{ "amdzen3", "cycles,rff03,instructions,rff03", "0 2 1 4" },
		{ "amdzen3", "rc0,rc0,rff03,rff03", "0 1 2 4" },
		{ "alderlake", "cycles,branches", "9 7 0 0" },
		{ "power8", "cycles,r10134,r101e2", "1 2 0" },
		{ "power8", "r500fa,r500fa,r600f4", "4 3 5" },
		{ "power9", "r16880", "3 0" },
		{ "power9", "{r46880,r16880}", "3 0" },
		{ "neoverse-n1", "cycles,instructions,cycles:u", "6 0 1" },
	};
	struct event_list	list;
	size_t			i;

	for (i = 0; i < nitems(v); i++) {
		use(v[i][0]);
		list = list_of(v[i][1]);
		ATF_REQUIRE_MSG(plan_place(&list, 0) == 0, "%s", failure());
		ATF_CHECK_STREQ_MSG(v[i][2], counters_of(&list), "%s", v[i][1]);
	}
}

TEST(reasons)
{
	static const char *const	v[][3] = {
		{ "core2", "r10,cycles,r14",
		    "r10 and r14 need 2 counters, and can use only counter 0" },
		{ "skylake", "r1,r2,cycles,r3,r4,r5",
		    "r1, r2, r3, r4 and r5 need 5 counters" },
		{ "skylake", OFFCORE(1) "," OFFCORE(2) "," OFFCORE(4),
		    "second register" },
		{ "amdzen3", "rff03,rff03,rc0,rc1,rc2", "two counters" },
		{ "p4", "BRANCH_RETIRED,X87_ASSIST,MACHINE_CLEAR", "ESCR" },
		{ "alderlake", "r1,r2,r3,r4,r5,r6,r7", "on cpu_" },
		{ "power8", "r1016e,r101e2", "only counter 0" },
		{ "power8", "r101016e,r202013a", "sampling mode" },
		{ "power8", "r41001e,r52001e", "L1 cache qualifier" },
		{ "power8", "r67200101e8,r2", "threshold" },
		{ "power8", "r100030056,r20004f052", "fabric match" },
		{ "power9", "{r46880,r16882}", "group of L2 and L3" },
		{ "power9", "{r16880,r400fa}", "same counter" },
		{ "power10", "r10000016080,r20000026080",
		    "group of L2 and L3" },
		{ "power10", "r10202,r20002", "radix scope" },
	};
	struct event_list	list;
	size_t			i;

	for (i = 0; i < nitems(v); i++) {
		use(v[i][0]);
		list = list_of(v[i][1]);
		ATF_CHECK_MSG(plan_place(&list, 0) == -1 &&
		    strstr(failure(), v[i][2]) != NULL, "%s: %s", v[i][1],
		    failure());
	}
	use("power9");
	refused("{r16880,r46880}", 0, "must come before");
}

TEST(second_registers)
{
	struct event_list	 list;
	const struct pctr_sel	*second, *third;

	use("skylake");
	list = list_of(OFFCORE(1) "," OFFCORE(2) "," OFFCORE(1) "u");
	ATF_REQUIRE(plan_place(&list, 0) == 0);
	second = &list.v[1].parts->sel;
	third = &list.v[2].parts->sel;
	ATF_CHECK(second->ps_extrareg == 0x1a7 && second->ps_word == 0x301bb);
	ATF_CHECK(third->ps_extrareg == 0x1a6 && third->ps_word == 0x101b7);
}

TEST(standing_events_stay)
{
	struct event_list	list;

	use("p6");
	list = list_of("INST_RETIRED");
	ATF_REQUIRE(plan_place(&list, 0) == 0);
	ATF_REQUIRE(event_parse(&list, "FLOPS", 0) == 0);
	ATF_CHECK(plan_place(&list, 1) == -1);
	ATF_CHECK_MATCH("INST_RETIRED \\(standing\\) and FLOPS", failure());
	ATF_CHECK_EQ(0, list.v->parts->sel.ps_counter);
}

TEST(alone)
{
	struct event_list	list;
	unsigned int		pass[2];

	atf_utils_create_file("t.tbl", "pctr-table 1\nfamily intel\n"
	    "section cpu general=4\nevent SHY 0x11 alone -- x\n");
	use("./t.tbl");
	list = list_of("r11,r12");
	ATF_CHECK(plan_place(&list, 0) == -1);
	ATF_CHECK_MATCH("r11 must count alone", failure());
	ATF_CHECK_EQ(2, plan_passes(&list, true, pass));
}

TEST(passes)
{
	static const struct {
		const char	*table, *text;
		bool		 watchdog;
		int		 n;
	} v[] = {
		{ "amdzen3", "{r1,r2,r4,r5,r6,r7}", false, 1 },
		{ "amdzen3", "{r1,r2,r4,r5,r6,r7}", true, -1 },
		{ "amdzen3", "{r1,r2,r4,r5,r6,r7}:W", true, 2 },
		{ "skylake", "{cycles,r1,r2,r3},cs", true, 1 },
		{ "skylake", "{cycles,r1,r2,r3,r4}", true, -1 },
		/* As typed, these would take three. */
		{ "k8", "r1,r2,{r3,r4,r5},{r6,r7,r8}", false, 2 },
		{ "p6", "MUL,DIV,FLOPS,FP_COMP_OPS_EXE", false, 2 },
		{ "power8", "r1016e,r101e2,r2013a,cycles", false, 2 },
	}, *e;
	struct event_list	list;
	unsigned int		pass[8];

	EACH(e, v) {
		use(e->table);
		list = list_of(e->text);
		ATF_CHECK_MSG(plan_passes(&list, e->watchdog, pass) == e->n,
		    "%s", e->text);
		if (e->n == -1)
			ATF_CHECK_MATCH("NMI watchdog.*:W", failure());
	}
}

/* The setting for a part, made without the planner's help. */
static struct pctr_sel
setting(const struct pctr_pmu *pp, const struct part *p, uint16_t counter,
    size_t k)
{
	struct pctr_sel	sel = { .ps_word = p->raw, .ps_extra = p->extra,
	    .ps_extrareg = p->msr[k], .ps_counter = counter,
	    .ps_flags = p->aux ? PCTR_SEL_AUX : 0 };

	if (p->msr[k] != 0)
		sel.ps_word = (p->raw & ~UINT64_C(0xffff)) | p->msr_code[k];
	sel.ps_word |= pp->pp_family == PCTR_FAM_P4 ? UINT64_C(0xc) << 32 :
	    pp->pp_family == PCTR_FAM_P5 ? P5CTR_U | P5CTR_K : PCTR_U | PCTR_K;
	if (counter >= pp->pp_ngeneral)
		sel.ps_word = PCTR_FIXED_U | PCTR_FIXED_K;
	return sel;
}

static bool
driver_takes(const struct pctr_pmu *pp, const struct pctr_sel *sel, size_t last)
{
	size_t	i;

	for (i = 0; i < last; i++)
		if (pctr_sel_conflict(pp, &sel[i], &sel[last]))
			return false;
	return pctr_sel_check(pp, &sel[last]) == 0;
}

/* Try every counter and every register for each part. */
static bool
brute_force(const struct pctr_pmu *pp, const struct part **p, size_t n,
    struct pctr_sel *sel, size_t i)
{
	uint16_t	counter;
	size_t		k;

	if (i == n)
		return true;
	for (counter = 0; counter < PCTR_MAXCTR; counter++)
		for (k = 0; (p[i]->counters >> counter & 1) && k < 4 &&
		    (k == 0 || p[i]->msr[k] != 0); k++) {
			sel[i] = setting(pp, p[i], counter, k);
			if (driver_takes(pp, sel, i) &&
			    brute_force(pp, p, n, sel, i + 1))
				return true;
		}
	return false;
}

/* Append one of the table's events, more often one that is hard to place. */
static void
add_random(struct event_list *list, unsigned int unwanted)
{
	const struct table	*t = machine()->type->table;
	struct table_event	 e;
	uint32_t		 all = (1U << t->section->general) - 1;

	for (;;) {
		table_event(t, 0, pick(t->section->nevents), &e);
		if ((e.flags & TF_ALONE) ||
		    (e.counters == all && e.fixed == 0 &&
		    (e.raw & 0xff) != 3 && pick(e.extra != 0 ? 40 : 8) != 0) ||
		    event_parse(list, e.name, 0) == -1)
			continue;
		if ((list->v[list->n - 1].flags & unwanted) == 0)
			return;
		list->n--;
	}
}

static size_t
parts_of(const struct event_list *list, const unsigned int *pass,
    unsigned int which, const struct part **parts)
{
	size_t	i, j, n = 0;

	for (i = 0; i < list->n; i++)
		for (j = 0; (pass == NULL || pass[i] == which) &&
		    j < list->v[i].nparts && n < PCTR_MAXCTR; j++)
			parts[n++] = &list->v[i].parts[j];
	return n;
}

static void
check_placed(const struct part **parts, size_t n)
{
	struct pctr_sel	sel[PCTR_MAXCTR];
	size_t		i;

	for (i = 0; i < n; i++) {
		sel[i] = parts[i]->sel;
		ATF_REQUIRE(parts[i]->counters >> sel[i].ps_counter & 1);
		ATF_REQUIRE_MSG(driver_takes(&machine()->type->pmu, sel, i),
		    "%s", parts[i]->name);
	}
}

static const struct {
	const char	*table;
	size_t		 most;
} x86[] = {
	{ "p5", 3 }, { "p6", 3 }, { "p4", 6 }, { "core2", 4 },
	    { "nehalemep", 6 },
	{ "haswell", 6 }, { "skylake", 6 }, { "goldmont", 5 }, { "amd15h", 7 },
	{ "sapphirerapids", 6 }, { "amdzen4", 6 }
};

TEST(against_brute_force)
{
	const struct part	*parts[PCTR_MAXCTR];
	struct pctr_sel		 sel[PCTR_MAXCTR];
	struct event_list	 list;
	size_t			 t, round, n, fitted;
	bool			 fits;

	for (t = 0; t < nitems(x86); t++) {
		use(x86[t].table);
		for (fitted = round = 0; round < 300; round++) {
			list = (struct event_list){ 0 };
			for (n = 2 + pick(x86[t].most - 1); n > 0; n--)
				add_random(&list, EF_PERF_ONLY);
			n = parts_of(&list, NULL, 0, parts);
			fits = brute_force(&machine()->type->pmu, parts, n, sel,
			    0);
			ATF_REQUIRE_MSG(fits == (plan_place(&list, 0) == 0),
			    "%s, round %zu: %s", x86[t].table, round,
			    failure());
			if (fits)
				check_placed(parts, n);
			fitted += fits;
		}
		ATF_CHECK_MSG(fitted >= 10 && fitted <= 290, "%s: %zu fitted",
		    x86[t].table, fitted);
	}
}

TEST(most_events_in_passes)
{
	static unsigned int	 pass[EVENT_MAX];
	const struct part	*parts[PCTR_MAXCTR];
	struct event_list	 list;
	size_t			 t, n, total;
	int			 k, count;

	for (t = 0; t < nitems(x86); t++) {
		use(x86[t].table);
		for (list = (struct event_list){ 0 }; list.n < EVENT_MAX;)
			add_random(&list, EF_PERF_ONLY);
		ATF_CHECK(plan_place(&list, 0) == -1);
		ATF_REQUIRE((count = plan_passes(&list, false, pass)) > 0);
		for (total = k = 0; k < count; k++, total += n) {
			n = parts_of(&list, pass, k, parts);
			ATF_REQUIRE(n > 0);
			check_placed(parts, n);
		}
		ATF_CHECK(total >= EVENT_MAX);
	}
}

static bool
same(const struct table *t, const struct part *a, const struct part *b)
{
	if (a->extra != b->extra || a->coretype != b->coretype)
		return false;
	/* Some events have two codes. */
	return a->config == b->config || a->raw == 0x100 || a->msr[1] != 0 ||
	    (t->family >= FAMILY_POWER8 && t->family <= FAMILY_POWER10 &&
	    (a->counters & (a->counters - 1)) != 0 &&
	    a->counters == b->counters);
}

TEST(canonical_parses_back)
{
	static const char *const	 qualifiers[] = {
		"", ":u", ":k", ":h", ":uh", ":G", ":H", ":c=3", ":c=1:i",
		    ":edge",
		":t", ":active=none", ":tag1", ":clocks", ":umask=0x5"
	};
	struct event_list		 list;
	struct table			 t;
	const struct event		*a, *b;
	size_t				 i, j, n = 0;

	event_suggests = false;
	for (i = 0; i < 20000; i++) {
		while (!table_at(pick(200), &t))
			continue;
		use(t.name);
		list = (struct event_list){ 0 };
		add_random(&list, 0);
		if (event_parse(&list, xasprintf("%s%s%s", list.v->text,
		    qualifiers[pick(nitems(qualifiers))],
		    qualifiers[pick(3)]), 0) == -1)
			continue;
		a = &list.v[1];
		b = event_of(event_canonical(a));
		ATF_REQUIRE_MSG(a->nparts == b->nparts &&
		    a->flags == b->flags && (a->mode == b->mode ||
		    b->mode == 0) && strcmp(event_canonical(a),
		    event_canonical(b)) == 0, "%s %s", t.name, a->text);
		for (j = 0; j < a->nparts; j++)
			ATF_REQUIRE_MSG(same(&t, &a->parts[j], &b->parts[j]),
			    "%s %s", t.name, a->text);
		n++;
	}
	ATF_CHECK(n > 5000);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, assignments);
	ATF_TP_ADD_TC(tp, reasons);
	ATF_TP_ADD_TC(tp, second_registers);
	ATF_TP_ADD_TC(tp, standing_events_stay);
	ATF_TP_ADD_TC(tp, alone);
	ATF_TP_ADD_TC(tp, passes);
	ATF_TP_ADD_TC(tp, against_brute_force);
	ATF_TP_ADD_TC(tp, most_events_in_passes);
	ATF_TP_ADD_TC(tp, canonical_parses_back);
	return atf_no_error();
}
