/* SPDX-License-Identifier: ISC */

/* The compiled tables. */

#include <atf-c.h>
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include <dev/pctr/pctr_rules.h>

#include "event.h"
#include "machine.h"

/* The driver leaves this bit to the perf source. */
#define ANY_THREAD	UINT64_C(0x200000)

typedef void	check_fn(const struct table *, unsigned int,
		    const struct table_event *);

static void
for_every_event(check_fn *check)
{
	struct table		t;
	struct table_event	e;
	size_t			n, i, total = 0;
	unsigned int		s;

	for (n = 0; table_at(n, &t); n++)
		for (s = 0; s < t.nsections; s++)
			for (i = 0; i < t.section[s].nevents; i++, total++) {
				table_event(&t, s, i, &e);
				check(&t, s, &e);
			}
	ATF_CHECK(n >= 78 + 10 + 4 && total > 25800);
}

/* The answers are read from the patterns in perf's mapfiles. */
ATF_TC_WITHOUT_HEAD(cpu_detection);
ATF_TC_BODY(cpu_detection, tc)
{
	static const char *const cases[][2] = {
		{ "GenuineIntel-6-1C-A", "atom" },
		{ "GenuineIntel-6-1E-5", "nehalemep" },
		{ "GenuineIntel-6-25-2", "westmereep-sp" },
		{ "GenuineIntel-6-4E-3", "skylake" },
		{ "GenuineIntel-6-A6-0", "skylake" },
		{ "GenuineIntel-6-A7-1", "rocketlake" },
		{ "GenuineIntel-6-55-4", "skylakex" },
		{ "GenuineIntel-6-55-5", "cascadelakex" },
		{ "GenuineIntel-6-55-B", "cascadelakex" },
		{ "GenuineIntel-6-8F-8", "sapphirerapids" },
		{ "GenuineIntel-6-BE-0", "alderlaken" },
		{ "GenuineIntel-6-BF-2", "alderlake" },
		{ "GenuineIntel-6-B5-0", "meteorlake" },
		{ "GenuineIntel-6-C6-2", "arrowlake" },
		{ "GenuineIntel-18-3-0", "novalake" },
		{ "GenuineIntel-18-2-0", "intel" },
		{ "GenuineIntel-6-FE-0", "intel" },
		{ "AuthenticAMD-23-1-2", "amdzen1" },
		{ "AuthenticAMD-23-2F-0", "amdzen1" },
		{ "AuthenticAMD-23-31-0", "amdzen2" },
		{ "AuthenticAMD-25-1-1", "amdzen3" },
		{ "AuthenticAMD-25-11-1", "amdzen4" },
		{ "AuthenticAMD-25-50-0", "amdzen3" },
		{ "AuthenticAMD-25-A0-2", "amdzen4" },
		{ "AuthenticAMD-26-44-0", "amdzen5" },
		{ "AuthenticAMD-26-50-0", "amdzen6" },
		{ "AuthenticAMD-27-0-0", "amd" },
		{ "HygonGenuine-24-0-1", "amd" },
		{ "power-004b", "power8" }, { "power-004d", "power8" },
		{ "power-004e", "power9" }, { "power-0082", "power10" },
		{ "power-0099", "power" },
		{ "arm-41-d0c", "neoverse-n1" },
		{ "arm-41-d08", "cortex-a57-a72" },
		{ "arm-41-d4f", "neoverse-n2-v2" },
		{ "arm-42-100", "cortex-a53" }, { "arm-46-001", "a64fx" },
		{ "arm-c0-ac3", "ampereone" }, { "arm-00-051", "arm64" }
	};
	struct table	t;
	size_t		i;

	for (i = 0; i < nitems(cases); i++)
		ATF_CHECK_MSG(table_for_cpu(&t, cases[i][0]) == 0 &&
		    strcmp(t.name, cases[i][1]) == 0, "%s", cases[i][0]);
	ATF_CHECK(table_for_cpu(&t, "UnheardOf-6-F-2") == -1);
	ATF_CHECK(table_open(&t, "SkyLake") == 0 && t.signature == 0x406e0);
	ATF_CHECK(table_open(&t, "amdzen3") == 0 && t.signature == 0xa00f00);
	ATF_CHECK(table_open(&t, "skylak") == -1);
}

/* The codes are those in Linux's drivers, or in its event files. */
ATF_TC_WITHOUT_HEAD(known_codes);
ATF_TC_BODY(known_codes, tc)
{
	static const struct {
		const char	*table, *name;
		uint64_t	 raw, extra;
		uint32_t	 counters, fixed, flags;
	} cases[] = {
		{ "skylake", "instructions", 0xc0, 0, 0xf, 0x1, 0 },
		{ "skylake", "ref-cycles", 0x300, 0, 0, 0x4, 0 },
		{ "skylake", "LLC-loads", 0x1b7, 0x3fc0010001, 0xf, 0, 0 },
		{ "skylake", "frontend_retired.l1i_miss", 0x1c6, 0x12, 0xf, 0,
		    0 },
		{ "skylake", "mem_trans_retired.load_latency_gt_4", 0x1cd, 4,
		    0xf, 0, TF_SAMPLED },
		{ "nehalemep", "cycles", 0x3c, 0, 0xf, 0x2, 0 },
		{ "nehalemep", "stalled-cycles-frontend", 0x180010e, 0, 0xf, 0,
		    0 },
		{ "sandybridge", "l1d_pend_miss.pending", 0x148, 0, 0x4, 0, 0 },
		{ "ivybridge", "dTLB-load-misses", 0x8108, 0, 0xf, 0, 0 },
		{ "goldmont", "branches", 0xc4, 0, 0xf, 0, 0 },
		{ "sapphirerapids", "topdown.slots", 0x400, 0, 0, 0x8, 0 },
		{ "sapphirerapids", "LLC-load-misses", 0x12a, 0x3fbfc00001, 0xf,
		    0, 0 },
		{ "pantherlake", "br_inst_retired.far_branch", 0x100000000c4, 0,
		    0x3ff, 0, 0 },
		{ "clearwaterforest", "topdown_fe_bound.all", 0x19c, 0, 0xff,
		    0x20, 0 },
		{ "amdzen3", "OP_CACHE_HIT_MISS:OC_HIT", 0x20000038f, 0, 0x3f,
		    0, 0 },
		{ "amdzen3", "cache-misses", 0x964, 0, 0x3f, 0, 0 },
		{ "amdzen3", "fp_ret_sse_avx_ops.all", 0xff03, 0, 0x15, 0, 0 },
		{ "amdzen5", "ref-cycles", 0x100000120, 0, 0x3f, 0, 0 },
		{ "power8", "cycles", 0x1e, 0, 0xf, 0, 0 },
		{ "power8", "pm_mrk_back_br_cmpl", 0x3515e, 0, 0x4, 0, 0 },
		{ "power9", "branches", 0x4d05e, 0, 0x8, 0, 0 },
		{ "power10", "cycles", 0x600f4, 0, 0x20, 0, 0 },
		{ "cortex-a53", "branches", 0x0c, 0, 0x3f, 0, 0 },
		{ "neoverse-n1", "cycles", 0x11, 0, 0x3f, 0x1, 0 }
	};
	struct table		 t;
	struct table_event	 e;
	const char		*name;
	size_t			 i;

	for (i = 0; i < nitems(cases); i++) {
		ATF_REQUIRE(table_open(&t, cases[i].table) == 0);
		if ((name = table_alias(&t, 0, cases[i].name)) == NULL)
			name = cases[i].name;
		ATF_CHECK_MSG(table_find(&t, 0, name, &e) &&
		    e.raw == cases[i].raw && e.extra == cases[i].extra &&
		    e.counters == cases[i].counters &&
		    e.fixed == cases[i].fixed && e.flags == cases[i].flags,
		    "%s: %s", t.name, cases[i].name);
	}
}

static void
check_found(const struct table *t, unsigned int s, const struct table_event *e)
{
	struct table_event	found;

	ATF_CHECK_MSG(table_find(t, s, e->name, &found) &&
	    found.index == e->index, "%s: %s", t->name, e->name);
}

ATF_TC_WITHOUT_HEAD(every_name_is_found);
ATF_TC_BODY(every_name_is_found, tc)
{
	for_every_event(check_found);
}

/* Whether the text has a word that is nowhere in the name. */
static bool
says_more(const char *text, const char *name)
{
	char	word[TABLE_TEXT_SIZE];
	size_t	n;

	for (; *text != '\0'; text += n + (text[n] != '\0')) {
		for (n = 0; isalnum((unsigned char)text[n]); n++)
			word[n] = text[n];
		word[n] = '\0';
		if (strcasestr(name, word) == NULL)
			return true;
	}
	return false;
}

static void
check_described(const struct table *t, unsigned int s,
    const struct table_event *e)
{
	struct table_mask	m;
	char			text[TABLE_TEXT_SIZE];
	size_t			i;

	table_describe(t, s, e, text);
	ATF_CHECK_MSG(says_more(text, e->name) &&
	    strpbrk(text, "\1\2\3{}") == NULL, "%s: %s: %s", t->name, e->name,
	    text);
	for (i = 0; i < e->nmasks; i++) {
		table_mask(t, s, e, i, &m);
		ATF_CHECK_MSG(says_more(m.description, m.name), "%s: %s:%s",
		    t->name, e->name, m.name);
	}
}

ATF_TC_WITHOUT_HEAD(every_event_is_described);
ATF_TC_BODY(every_event_is_described, tc)
{
	ATF_REQUIRE(!says_more("Branch retired, all", "BRANCH_RETIRED.ALL"));
	for_every_event(check_described);
}

/* The driver's rules were written from the manuals, not from the tables. */
static void
check_programmable(const struct table *t, unsigned int s,
    const struct table_event *e)
{
	const struct table_section	*section = &t->section[s];
	struct pctr_sel			 sel = { .ps_extra = e->extra };
	struct pctr_pmu			 pmu = {
		.pp_family = t->family == FAMILY_AMD ? PCTR_FAM_AMD :
		    PCTR_FAM_INTEL,
		.pp_version = section->version,
		.pp_signature = t->signature,
		.pp_coretype = section->coretype,
		.pp_ngeneral = section->general,
		.pp_counters = (UINT32_C(1) << section->general) - 1,
		.pp_features = section->features & ~PCTR_FEAT_SMT
	};
	size_t				 i = 0;

	if ((t->family != FAMILY_INTEL && t->family != FAMILY_AMD) ||
	    e->counters == 0 || (e->flags & TF_SAMPLED) != 0)
		return;
	sel.ps_counter = (uint16_t)__builtin_ctz(e->counters);
	do {
		sel.ps_word = (e->raw & ~ANY_THREAD) | PCTR_U;
		if ((sel.ps_extrareg = e->msr[i]) != 0)
			sel.ps_word = (sel.ps_word & ~UINT64_C(0xffff)) |
			    e->msr_code[i];
		ATF_CHECK_MSG(pctr_sel_check(&pmu, &sel) == 0,
		    "%s/%s: %s with MSR %#" PRIx32, t->name, section->name,
		    e->name, e->msr[i]);
	} while (++i < nitems(e->msr) && e->msr[i] != 0);
}

ATF_TC_WITHOUT_HEAD(driver_takes_every_event);
ATF_TC_BODY(driver_takes_every_event, tc)
{
	for_every_event(check_programmable);
}

ATF_TC_WITHOUT_HEAD(every_table_is_finished);
ATF_TC_BODY(every_table_is_finished, tc)
{
	struct table	t;
	size_t		n;
	unsigned int	s;

	for (n = 0; table_at(n, &t); n++) {
		ATF_CHECK_MSG(strcmp(t.title, t.name) != 0, "%s", t.name);
		/* The first Pentium has no event for cycles. */
		for (s = 0; s < t.nsections && t.family != FAMILY_P5; s++)
			ATF_CHECK_MSG(table_alias(&t, s, "cycles") != NULL &&
			    table_alias(&t, s, "instructions") != NULL &&
			    table_alias(&t, s, "branch-misses") != NULL, "%s",
			    t.name);
	}
}

static void
check_aliases(const struct table *t, unsigned int s)
{
	struct event_list	 list;
	const char		*name;
	size_t			 i;

	for (i = 0; (name = table_alias_at(t, s, i)) != NULL; i++) {
		list = (struct event_list){ 0 };
		if (t->nsections > 1)
			name = xasprintf("%s/%s/", t->section[s].name, name);
		ATF_CHECK_MSG(event_parse(&list, name, 0) == 0 ||
		    strstr(failure(), "while the CPU is sampling") != NULL,
		    "%s: %s", t->name, failure());
	}
}

ATF_TC_WITHOUT_HEAD(every_alias_resolves);
ATF_TC_BODY(every_alias_resolves, tc)
{
	struct table	t;
	size_t		n;
	unsigned int	s;

	for (n = 0; table_at(n, &t); n++) {
		ATF_REQUIRE(machine_use_table(t.name, false) == 0);
		for (s = 0; s < t.nsections; s++)
			check_aliases(&t, s);
	}
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, cpu_detection);
	ATF_TP_ADD_TC(tp, known_codes);
	ATF_TP_ADD_TC(tp, every_name_is_found);
	ATF_TP_ADD_TC(tp, every_event_is_described);
	ATF_TP_ADD_TC(tp, driver_takes_every_event);
	ATF_TP_ADD_TC(tp, every_table_is_finished);
	ATF_TP_ADD_TC(tp, every_alias_resolves);
	return atf_no_error();
}
