/* SPDX-License-Identifier: ISC */

/* The rules as the tool uses them: from a table's facts, with no attachment. */

#include <atf-c.h>

#include <dev/pctr/pctr_rules.h>

#define NITEMS(a)	(sizeof(a) / sizeof((a)[0]))
#define PMU(family, signature, general, counters, ...) \
	{ .pp_family = PCTR_FAM_##family, .pp_signature = (signature), \
	    .pp_ngeneral = (general), .pp_counters = (counters), __VA_ARGS__ }
#define SMT		.pp_features = PCTR_FEAT_SMT
#define PLAIN		.pp_features = 0

static const struct pctr_pmu
    p5 = PMU(P5, 0x543, 2, 0x3, PLAIN),
    p6 = PMU(P6, 0x683, 2, 0x3, PLAIN),
    willamette = PMU(P4, 0xf12, 18, 0x3ffff, PLAIN),
    p4 = PMU(P4, 0xf41, 18, 0x3ffff, PLAIN),
    p4ht = PMU(P4, 0xf41, 18, 0x3ffff, SMT),
    yonah = PMU(INTEL, 0x6e8, 2, 0x3, PLAIN),
    core2 = PMU(INTEL, 0x10676, 2, 0x3, PLAIN),
    nehalem = PMU(INTEL, 0x106a5, 4, 0xf, PLAIN),
    westmere = PMU(INTEL, 0x206c2, 4, 0xf, PLAIN),
    haswell = PMU(INTEL, 0x306c3, 8, 0xff, PLAIN),
    haswellht = PMU(INTEL, 0x306c3, 4, 0xf, SMT),
    skylake = PMU(INTEL, 0x506e3, 8, 0xff, PLAIN),
    icelake = PMU(INTEL, 0x706e5, 8, 0xff, PLAIN),
    big = PMU(INTEL, 0x90672, 8, 0xff, .pp_coretype = 0x40000000),
    small = PMU(INTEL, 0x90672, 6, 0x3f, .pp_coretype = 0x20000000),
    novalake = PMU(INTEL, 0x300f10, 8, 0xff, .pp_coretype = 0x40000000),
    k8 = PMU(AMD, 0x20f32, 4, 0xf, PLAIN),
    amd15h = PMU(AMD, 0x600f20, 6, 0x3f, PLAIN),
    amd16h = PMU(AMD, 0x700f01, 4, 0xf, PLAIN),
    zen = PMU(AMD, 0xa00f11, 6, 0x3f, PLAIN);

#define K		PCTR_K
/* In kernel mode, on either thread. */
#define P4(event, mask, select) \
	(((uint64_t)(event) << 25 | (mask) << 9 | 0x8) << 32 | \
	(select) << 13 | 0x30000)
#define TAG(tag)	((uint64_t)(0x10 | (tag) << 5) << 32)

ATF_TC_WITHOUT_HEAD(counters);
ATF_TC_BODY(counters, tc)
{
	static const struct {
		const struct pctr_pmu *pmu;
		uint64_t	word;
		uint32_t	counters;
	} cases[] = {
		{ &p5, 0x56, 0x3 }, { &p5, 0x16, 0 },
		{ &p6, K | 0xc0, 0x3 }, { &p6, K | 0xc1, 0x1 },
		{ &p6, K | 0x10, 0x1 }, { &p6, K | 0x13, 0x2 },
		{ &yonah, K | 0x10, 0x3 }, { &yonah, K | 0x19, 0x2 },
		{ &core2, K | 0x01cb, 0x1 }, { &core2, K | 0x12, 0x2 },
		{ &nehalem, K | 0x0f40, 0x3 }, { &westmere, K | 0x0160, 0x1 },
		{ &haswell, K | 0x0148, 0x4 }, { &haswell, K | 0x0248, 0xff },
		{ &skylake, K | 0x01c0, 0x2 }, { &skylake, K | 0xc0, 0xff },
		{ &skylake, K | 0x81d0, 0xf },
		{ &icelake, K | 0x14a3, 0xff }, { &icelake, K | 0x0ca3, 0xf },
		{ &big, K | 0x412e, 0xff }, { &big, K | 0x0151, 0xf },
		{ &small, K | 0x0151, 0x3f },
		{ &k8, K | 0x1000000c0, 0 },
		{ &amd15h, K | 0x76, 0x07 }, { &amd15h, K | 0xc0, 0x3f },
		{ &amd15h, K | 0x0f00, 0x38 }, { &amd15h, K | 0xff00, 0x08 },
		{ &amd15h, K | 0x012e, 0x09 }, { &amd15h, K | 0x0331, 0 },
		{ &amd15h, K | 0x100000087, 0x01 }, { &amd15h, K | 0xe0, 0 },
		{ &amd16h, K | 0xe0, 0 },
		{ &zen, K | 0xff03, 0x15 }, { &zen, K | 0xf000000ff, 0 },
		/* No unit answers to select 4 on counters 4 to 11. */
		{ &p4, P4(0x02, 1, 4), 0x3f00d },
		{ &p4ht, P4(0x02, 1, 4), 0x13001 },
		{ &p4, P4(0x05, 1, 7), 0x1 }, { &p4ht, P4(0x06, 1, 7), 0xc },
		{ &p4, P4(0x03, 1, 6), 0x3f00d },
		{ &willamette, P4(0x03, 1, 6), 0x3f001 },
		{ &p4, P4(0x02, 1, 4) ^ 0x10000, 0 },
	};
	struct pctr_sel ps = { 0 };
	uint32_t allowed;
	size_t i;

	for (i = 0; i < NITEMS(cases); i++) {
		ps.ps_word = cases[i].word;
		allowed = 0;
		for (ps.ps_counter = 0; ps.ps_counter < 32; ps.ps_counter++)
			if (pctr_sel_check(cases[i].pmu, &ps) == 0)
				allowed |= 1U << ps.ps_counter;
		ATF_CHECK_EQ_MSG(cases[i].counters, allowed, "case %zu: %#x", i,
		    allowed);
	}
}

ATF_TC_WITHOUT_HEAD(second_registers);
ATF_TC_BODY(second_registers, tc)
{
	static const struct {
		const struct pctr_pmu *pmu;
		uint64_t	word, extra;
		uint32_t	msr;
		int		allowed;
	} cases[] = {
		{ &skylake, K | 0x01b7, 1, 0x1a6, 1 },
		{ &skylake, K | 0x01b7, 1, 0x1a7, 0 },
		{ &skylake, K | 0x01c6, 0x400406, 0x3f7, 1 },
		{ &skylake, K | 0x01c6, 0x800000, 0x3f7, 0 },
		{ &skylake, K | 0x01cd, 4, 0x3f6, 0 },
		{ &skylake, K | 0x01b7, 1, 0x3e0, 0 },
		{ &core2, K | 0x01b7, 1, 0x1a6, 0 },
		{ &small, K | 0x02b7, 1, 0x1a7, 1 },
		{ &novalake, K | 0x04d6, 1, 0x3e2, 1 },
		{ &novalake, K | 0x04d6, 1, 0x3e3, 0 },
		{ &zen, K | 0x01b7, 1, 0x1a6, 0 },
	};
	struct pctr_sel ps = { 0 };
	size_t i;

	for (i = 0; i < NITEMS(cases); i++) {
		ps.ps_word = cases[i].word;
		ps.ps_extra = cases[i].extra;
		ps.ps_extrareg = cases[i].msr;
		ATF_CHECK_EQ_MSG(cases[i].allowed,
		    pctr_sel_check(cases[i].pmu, &ps) == 0, "case %zu", i);
	}
	/* Bit 25 of a replay metric would turn on sampling. */
	ps = (struct pctr_sel){ P4(0x09, 1, 5), 0x100000001, 0x3f1, 12, 0, 0 };
	ATF_CHECK_EQ(0, pctr_sel_check(&p4, &ps));
	ps.ps_extra |= 1 << 25;
	ATF_CHECK(pctr_sel_check(&p4, &ps) != 0);
}

#define ON(n, word)	{ .ps_word = (word), .ps_counter = (n) }
#define REPLAY(n, x)	{ P4(0x09, 1, 5), (x), 0x3f1, (n), 0, 0 }

ATF_TC_WITHOUT_HEAD(conflicts);
ATF_TC_BODY(conflicts, tc)
{
	static const struct {
		const struct pctr_pmu *pmu;
		struct pctr_sel	a, b;
		int		conflict;
	} cases[] = {
		{ &p6, ON(0, K | 0xc0), ON(1, K | 0x79), 0 },
		{ &p6, ON(1, K | 0xc0), ON(1, K | 0xc0), 1 },
		{ &zen, ON(2, K | 0xff03), ON(3, K | 0xc0), 1 },
		{ &zen, ON(2, K | 0xff03), ON(1, K | 0xc0), 0 },
		{ &haswell, ON(0, K | 0x81d0), ON(1, K | 0xc4), 0 },
		{ &haswellht, ON(0, K | 0x81d0), ON(1, K | 0xc4), 1 },
		{ &haswellht, ON(0, K | 0x81d0), ON(2, K | 0x01d1), 0 },
		/* One ESCR, and then its twin. */
		{ &p4, ON(12, P4(0x02, 1, 4)), ON(13, P4(0x01, 1, 4)), 1 },
		{ &p4, ON(12, P4(0x02, 1, 4)), ON(14, P4(0x01, 1, 4)), 0 },
		/* The second thread needs the upper ESCR. */
		{ &p4, ON(0, P4(0x13, 1, 6)), ON(3, P4(0x1a, 1, 6)), 0 },
		{ &p4ht, ON(0, P4(0x13, 1, 6)), ON(3, P4(0x1a, 1, 6)), 1 },
		/* Tags. */
		{ &p4, ON(12, P4(0x02, 2, 2)), ON(14, P4(0x02, 4, 2)), 1 },
		{ &p4, ON(8, P4(0x08, 0x8000, 1) | TAG(1)),
		    ON(10, P4(0x0c, 0x8000, 1) | TAG(1)), 1 },
		{ &p4, ON(8, P4(0x08, 0x8000, 1) | TAG(1)),
		    ON(10, P4(0x0c, 0x8000, 1) | TAG(2)), 0 },
		{ &p4, REPLAY(12, 0x100000001), REPLAY(14, 0x100000002), 1 },
		{ &p4, REPLAY(12, 0x100000001), REPLAY(14, 0x100000001), 0 },
	};
	size_t i;

	for (i = 0; i < NITEMS(cases); i++) {
		ATF_REQUIRE_EQ(0, pctr_sel_check(cases[i].pmu, &cases[i].a));
		ATF_REQUIRE_EQ(0, pctr_sel_check(cases[i].pmu, &cases[i].b));
		ATF_CHECK_EQ_MSG(cases[i].conflict, pctr_sel_conflict(
		    cases[i].pmu, &cases[i].a, &cases[i].b), "case %zu", i);
		ATF_CHECK_EQ_MSG(cases[i].conflict, pctr_sel_conflict(
		    cases[i].pmu, &cases[i].b, &cases[i].a), "case %zu", i);
	}
}

ATF_TC_WITHOUT_HEAD(words);
ATF_TC_BODY(words, tc)
{
	static const struct {
		const struct pctr_pmu *pmu;
		struct pctr_sel	sel;
		uint64_t	word;
	} cases[] = {
		{ &p5, ON(0, 0x1d6), 0x1d6 },
		{ &p6, ON(0, 0x300c1), 0x4300c1 },
		{ &p6, ON(1, 0x430012), 0x030012 },
		{ &core2, ON(1, 0x028500c0), 0x02c500c0 },
		{ &zen, ON(5, 0x20003038f), 0x20043038f },
		{ &p4, ON(12, P4(0x02, 1, 4)), 0x0400020800039000 },
		{ &p4ht, ON(0, P4(0x01, 1, 4)), 0x0200020a00039000 },
	};
	size_t i;

	for (i = 0; i < NITEMS(cases); i++)
		ATF_CHECK_EQ_MSG(cases[i].word,
		    pctr_sel_word(cases[i].pmu, &cases[i].sel), "case %zu", i);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, counters);
	ATF_TP_ADD_TC(tp, second_registers);
	ATF_TP_ADD_TC(tp, conflicts);
	ATF_TP_ADD_TC(tp, words);
	return atf_no_error();
}
