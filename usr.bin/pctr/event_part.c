/* SPDX-License-Identifier: ISC */

/* Check a finished code, and work out where and how it can be counted. */

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include <dev/pctr/pctr_rules.h>

#include "event_private.h"
#include "perf_abi.h"

#define ARM_INCREMENT	0x00
#define ARM_CYCLES	0x11
#define ARM_CHAIN	0x1e
/* Those of the events from 0x4000 on that Linux would list. */
#define ARM_LISTED	UINT64_C(0x770f0f5e7f)

struct pctr_sel
part_sel(const struct part *p, unsigned int mode, unsigned int counter,
    unsigned int variant)
{
	const struct coretype	*ct = &machine()->type[p->coretype];
	const struct layout	*l = layout_of(ct);
	struct pctr_sel		 sel = { .ps_word = p->raw,
	    .ps_extra = p->extra, .ps_extrareg = p->msr[variant],
	    .ps_counter = (uint16_t)counter, .ps_type = (uint8_t)p->coretype };

	if (family_is(ct, FAMILIES_POWER) && variant > 0)
		sel.ps_word = power_alternative(ct, p->raw);
	if (!family_is(ct, FAMILIES_X86) || (p->traits & PART_GENERIC))
		return sel;
	if (mode == 0)
		mode = MODE_BOTH;
	if (counter >= ct->pmu.pp_ngeneral) {
		sel.ps_word = (mode & MODE_USER ? PCTR_FIXED_U : 0) |
		    (mode & MODE_KERNEL ? PCTR_FIXED_K : 0) |
		    (p->raw & SEL_ANYTHREAD ? FIXED_ANYTHREAD : 0);
		return sel;
	}
	if (sel.ps_extrareg != 0)
		sel.ps_word = field_set(p->raw, 0xffff, p->msr_code[variant]);
	sel.ps_word |= (mode & MODE_USER ? l->user : 0) |
	    (mode & MODE_KERNEL ? l->kernel : 0);
	sel.ps_flags = p->aux ? PCTR_SEL_AUX : 0;
	return sel;
}

/* Less what only perf can program, so that the driver's rules will judge it. */
struct pctr_sel
sel_for_rules(const struct coretype *ct, struct pctr_sel sel)
{
	/* The table's Pentium 4 is planned without Hyper-Threading. */
	if (family_is(ct, FAMILY(P4)) && machine()->foreign)
		sel.ps_word |= P4_ACTIVE;
	if (!family_is(ct, FAMILY(INTEL)))
		return sel;
	sel.ps_word &= sel.ps_counter >= ct->pmu.pp_ngeneral ?
	    ~(uint64_t)FIXED_ANYTHREAD :
	    ~(SEL_ANYTHREAD | SEL_IN_TX | SEL_IN_TX_CP);
	sel.ps_extra = sel.ps_extrareg = 0;
	return sel;
}

static bool
has_tsx(const struct coretype *ct)
{
	struct table_event	e;
	struct part		p = { 0 };

	if (ct->in_perf)
		return sysfs_term(ct->name, "in_tx", &p) == 0;
	return table_find(ct->table, ct->section, "RTM_RETIRED.START", &e);
}

static int
check_intel_bits(const struct code *c)
{
	const struct pctr_pmu	*pp = &c->ct->pmu;
	uint64_t		 added = c->raw;

	if (c->named)
		added &= ~c->entry.raw;
	if ((c->raw & SEL_ANYTHREAD) &&
	    (pp->pp_version < 3 || pp->pp_version > 4))
		return fail("this CPU cannot count for both threads of a core");
	if ((added & (SEL_IN_TX | SEL_IN_TX_CP)) && !has_tsx(c->ct))
		return fail("this CPU has no transactions to count in");
	if ((c->raw & SEL_EQ) && (pp->pp_features & PCTR_FEAT_EQ) == 0)
		return fail("this CPU cannot test a threshold for equality");
	if (c->bare_edge && (c->raw & SEL_CMASK) == 0)
		return fail(":e is edge detection, not perf's exclusive, and "
		    "needs a threshold such as :c=1");
	return 0;
}

/* Linux mostly lists it under the table's name, which saves a search. */
static bool
listed_in_sysfs(const struct code *c)
{
	struct part	p = { .config = c->raw };
	char		text[32], *name, *s;

	for (s = name = xstrdup(c->entry.name); *s != '\0'; s++)
		*s = (char)tolower((unsigned char)*s);
	return (c->named && read_value(text, sizeof(text),
	    SYSFS_PMU "/%s/events/%s", c->ct->name, name) == 0 &&
	    strcmp(text, xasprintf("event=0x%04" PRIx64, c->raw)) == 0) ||
	    sysfs_name_of(c->ct->name, &p) != NULL;
}

/* A common event that the core lacks would open, and read 0. */
static int
check_arm(const struct code *c)
{
	bool	common = c->raw < 0x40 ||
		    (c->raw >> 6 == 0x100 && (ARM_LISTED & BIT(c->raw & 0x3f)));

	if (c->raw == ARM_CHAIN || c->raw == ARM_INCREMENT)
		return fail("Linux keeps that event from programs");
	if (!c->ct->in_perf || !common || listed_in_sysfs(c))
		return 0;
	return absent("%s does not have this event, and would count 0; "
	    "'pctr -l %s/' lists its common ones", c->ct->name, c->ct->name);
}

static int
check_bits(const struct code *c)
{
	uint64_t	bad = c->raw & ~layout_of(c->ct)->valid;

	if (bad != 0)
		return fail("this CPU cannot take the bits %#" PRIx64 " of the "
		    "code", bad);
	if (family_is(c->ct, FAMILY(INTEL)))
		return check_intel_bits(c);
	if (family_is(c->ct, FAMILY(ARM)))
		return check_arm(c);
	if (family_is(c->ct, FAMILIES_POWER))
		return power_check(c->ct, c->raw, c->extra);
	if (family_is(c->ct, FAMILY(P4)) &&
	    (~c->raw & P4_ACTIVE) != 0 && !machine()->foreign &&
	    (c->ct->pmu.pp_features & PCTR_FEAT_SMT) == 0)
		return fail("without Hyper-Threading, active= can only be any");
	return 0;
}

/* Look again for the entry, if qualifiers have made this another event. */
static enum match
settle_entry(struct code *c)
{
	const struct layout	*l = layout_of(c->ct);
	struct table_event	 e;
	uint64_t		 differ = c->raw ^ c->entry.raw;
	enum match		 match;

	if (c->named && !c->guessed &&
	    (differ & l->select) == 0 &&
	    (c->extra == c->entry.extra || family_is(c->ct, FAMILY(P4))) &&
	    ((differ & l->umask) == 0 || strchr(c->entry.name, '.') == NULL))
		return MATCH_EXACT;
	if ((match = code_identify(c, &e)) != MATCH_NONE)
		c->entry = e;
	c->guessed = true;
	c->named = match >= MATCH_MASKS;
	return match;
}

static int
check_entry(const struct code *c, enum match match)
{
	const struct table_event	*e = &c->entry;
	bool				 intel;

	intel = family_is(c->ct, FAMILY(INTEL));
	if (match >= MATCH_CODE && (e->flags & TF_SAMPLED))
		return fail("%s counts only while the CPU is sampling, and "
		    "pctr does not sample", c->named ? e->name : "this code");
	if (c->named && !c->guessed && (e->flags & TF_NEEDS_MASK) &&
	    !c->has_mask && c->mask_said == 0)
		return fail("it needs a mask; 'pctr -l %s' lists them",
		    e->name);
	if (match >= MATCH_CODE && e->msr[0] != 0 && c->extra == 0)
		return fail("it counts nothing without a value for its second "
		    "register; add config1=, or choose a name from pctr -l");
	if (c->extra != 0 && (intel ? match >= MATCH_CODE && e->msr[0] == 0 :
	    family_is(c->ct, FAMILIES_SELECTOR | FAMILY(P5) | FAMILY(POWER8) |
	    FAMILY(POWER9))))
		return fail("this event has no second register");
	return 0;
}

static uint32_t
intel_counters(const struct code *c, enum match match, uint32_t general)
{
	const struct coretype	*ct = c->ct;
	uint64_t		 plain = c->raw & ~SEL_ANYTHREAD;
	uint32_t		 fixed = 0, select = c->raw & 0xff, usual;
	unsigned int		 n;

	if (match >= MATCH_BASE && plain == (c->entry.raw & ~SEL_ANYTHREAD))
		fixed = c->entry.fixed;
	for (n = 0; n < 4; n++)
		if (plain == fixed_code(ct, n))
			fixed |= 1U << n;
	/*
	 * Tables assume SMT.  Without it a thread has the other's counters too,
	 * though not for events that go by a load's or a fetch's source.
	 */
	usual = (uint32_t)(BIT(ct->table->section[ct->section].general) - 1);
	if ((general & usual) == usual && (select & 0xfc) != 0xd0 &&
	    select != 0xa3 && select != 0xc6 && select != 0xcd)
		general = UINT32_MAX;
	if (select == 0)
		general = 0;
	if (c->raw & SEL_IN_TX_CP)
		general &= 1U << 2;
	return (general & general_counters(ct)) |
	    (uint32_t)((uint64_t)fixed << ct->pmu.pp_ngeneral);
}

static uint32_t
counters_for(const struct code *c, enum match match)
{
	const struct coretype	*ct = c->ct;
	uint32_t		 general = UINT32_MAX;

	if (family_is(ct, FAMILIES_POWER))
		return power_counters(c->raw) |
		    power_counters(power_alternative(ct, c->raw));
	if (family_is(ct, FAMILY(ARM)))
		return c->raw == ARM_CYCLES && c->extra == 0 ? UINT32_MAX :
		    general_counters(ct);
	if (match >= MATCH_CODE)
		general = c->entry.counters;
	else if (match == MATCH_SELECT)
		general = select_counters(c);
	else if (family_is(ct, FAMILY(P4)))
		return 0;
	if (family_is(ct, FAMILY(INTEL)))
		return intel_counters(c, match, general);
	/* Family 15h has six counters where a table may have four. */
	if (ct->table != NULL &&
	    general == BIT(ct->table->section[ct->section].general) - 1)
		return UINT32_MAX;
	return general;
}

/* The register that the code names comes first. */
static void
copy_registers(struct part *p, const struct table_event *e)
{
	size_t	i, n, first = 0;

	for (n = 0; n < nitems(e->msr) && e->msr[n] != 0; n++)
		if (first == 0 && e->msr_code[0] != (p->raw & 0xffff) &&
		    e->msr_code[n] == (p->raw & 0xffff))
			first = n;
	for (i = 0; i < n; i++) {
		p->msr[i] = e->msr[(first + i) % n];
		p->msr_code[i] = e->msr_code[(first + i) % n];
	}
}

/* Keep the counters that the driver's rules allow; whether it can count it. */
static bool
apply_rules(const struct coretype *ct, struct part *p)
{
	struct pctr_sel	sel, plain;
	unsigned int	n, variant;
	bool		can = true;

	for (n = 0; n < PCTR_MAXCTR; n++) {
		for (variant = 0; (p->counters & BIT(n)) && (variant == 0 ||
		    (variant < nitems(p->msr) && p->msr[variant] != 0));
		    variant++) {
			sel = part_sel(p, 0, n, variant);
			if (pctr_sel_check(&ct->pmu, &sel) == 0)
				continue;
			plain = sel_for_rules(ct, sel);
			if (pctr_sel_check(&ct->pmu, &plain) == 0)
				can = false;
			else
				p->counters &= ~(1U << n);
		}
	}
	return can;
}

static void
add_generic(struct event *ev, struct part p, const struct code *c)
{
	p.type = (uint32_t)c->generic->type;
	p.config = p.raw = c->generic->config;
	if (machine()->ntypes > 1 && c->ct->in_perf)
		p.config |= (uint64_t)c->ct->perf_type << 32;
	p.name = c->generic->name;
	p.counters = general_counters(c->ct);
	p.traits = PART_GENERIC;
	ev->flags |= EF_PERF_ONLY;
	*event_add_part(ev) = p;
}

static bool
is_metric(const struct code *c)
{
	return family_is(c->ct, FAMILY(INTEL)) &&
	    (c->raw & ~UINT64_C(0x700)) == CODE_METRICS &&
	    (c->ct->pmu.pp_counters & BIT(c->ct->pmu.pp_ngeneral + 3)) != 0;
}

/* Intel's lists and Linux also take event 0, mask n + 1, as fixed counter n. */
static void
respell_fixed(struct code *c)
{
	const struct coretype	*ct = c->ct;
	uint64_t		 plain = c->raw & ~SEL_ANYTHREAD;
	unsigned int		 n = (unsigned int)(plain >> 8) - 1;

	if (!family_is(ct, FAMILY(INTEL)) || plain == 0 ||
	    (plain & ~UINT64_C(0x700)) != 0 ||
	    (ct->pmu.pp_counters & BIT(ct->pmu.pp_ngeneral + n)) == 0 ||
	    table_scan(ct->table, ct->section, 0, UINT64_MAX, plain) <
	    ct->table->section[ct->section].nevents)
		return;
	c->raw ^= plain ^ fixed_code(ct, n);
	c->fixed_first = true;
}

int
code_add_parts(struct event *ev, struct code *c)
{
	const struct coretype	*ct = c->ct;
	struct part		 p = { .type = ct->perf_type, .cpus = ct->cpus,
	    .coretype = (unsigned int)(ct - machine()->type),
	    .extra = c->extra, .config1 = c->extra,
	    .config2 = c->config2, .config3 = c->config3, .aux = c->aux };
	enum match		 match;
	int			 rc;

	if (c->generic != NULL) {
		add_generic(ev, p, c);
		return 0;
	}
	respell_fixed(c);
	p.config = p.raw = c->raw;
	if ((rc = check_bits(c)) != 0)
		return rc;
	if (check_entry(c, match = settle_entry(c)) == -1)
		return -1;
	p.name = c->named ? xstrdup(c->entry.name) : NULL;
	p.counters = counters_for(c, match) & ct->pmu.pp_counters;
	if (family_is(ct, FAMILY(P5)) && c->unit != 0)
		p.counters &= c->unit;
	p.traits = c->fixed_first ? PART_FIXED_FIRST : 0;
	if (match >= MATCH_CODE) {
		copy_registers(&p, &c->entry);
		p.traits |= c->entry.flags & TF_ALONE ? PART_ALONE : 0;
	}
	if (is_metric(c)) {
		p.traits = PART_METRIC;
		p.name = metric_names[c->raw >> 8 & 7];
	}
	if (!family_is(ct, FAMILIES_X86) || !apply_rules(ct, &p) ||
	    (p.traits & PART_METRIC) || (p.config2 | p.config3) != 0)
		ev->flags |= EF_PERF_ONLY;
	if (p.counters == 0 && (p.traits & PART_METRIC) == 0)
		return absent("no counter of this CPU can count it%s",
		    c->raw & SEL_FILTERS && family_is(ct, FAMILY(INTEL)) ?
		    " with a threshold, an inversion or an edge" : "");
	if (family_is(ct, FAMILY(P4))) {
		p.config = p4_for_perf(c->raw, c->extra, c->entry.linux_index);
		p.config1 = 0;
	}
	*event_add_part(ev) = p;
	return family_is(ct, FAMILY(P4)) && !c->aux ? p4_add_taggers(ev, c) : 0;
}
