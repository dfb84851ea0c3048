/* SPDX-License-Identifier: ISC */

/* From events back to text, and from the driver's slots back to events. */

#include <inttypes.h>
#include <string.h>

#include "event_private.h"

/* Of the codes that count the same, the lowest. */
static uint64_t
lowest_code(const struct coretype *ct, const struct part *p)
{
	uint64_t	raw = p->raw, other;
	size_t		i;

	for (i = 0; i < nitems(p->msr) && p->msr[i] != 0; i++)
		if ((other = field_set(raw, 0xffff, p->msr_code[i])) < raw)
			raw = other;
	/* This differs from instructions only when it is sampled. */
	if (family_is(ct, FAMILY(INTEL)) && raw == CODE_PRECISE)
		raw = fixed_code(ct, 0);
	if (family_is(ct, FAMILIES_POWER) &&
	    (other = power_alternative(ct, raw)) < raw)
		raw = other;
	return raw;
}

static const char *
with_term(const char *text, const char *key, uint64_t value)
{
	return value == 0 ? text :
	    xasprintf("%s,%s=%#" PRIx64, text, key, value);
}

static const char *
with_configs(const char *text, uint64_t config1, const struct part *p)
{
	return with_term(with_term(with_term(text, "config1", config1),
	    "config2", p->config2), "config3", p->config3);
}

/* What goes between the slashes for a part and those that tag for it. */
static const char *
core_terms(const struct event *ev, const struct part *p)
{
	const struct coretype	*ct = &machine()->type[p->coretype];
	struct table_event	 e;
	const char		*text;

	if (p->traits & PART_GENERIC)
		return p->name;
	if (family_is(ct, FAMILY(P5)) && p->name != NULL &&
	    table_find(ct->table, ct->section, p->name, &e) && e.counters < 3)
		return xasprintf("config=%#" PRIx64 ",counter=%u", p->raw,
		    e.counters >> 1);
	if (!family_is(ct, FAMILY(P4)))
		return with_configs(xasprintf("config=%#" PRIx64,
		    lowest_code(ct, p)), p->extra, p);
	text = with_configs(xasprintf("config=%#" PRIx64,
	    p->config & ~P4_METRIC), p->extra, p);
	if ((p->raw & P4_ACTIVE) == 0)
		text = xasprintf("%s,active=none", text);
	while (++p < ev->parts + ev->nparts && p->aux)
		text = xasprintf("%s,tagger=r%" PRIx64, text, p->config);
	return text;
}

static const char *
core_canonical(const struct event *ev)
{
	const struct machine	*m = machine();
	const struct part	*p;
	const char		*text = NULL, *one;
	unsigned int		 t;

	for (t = 0; t < m->ntypes; t++)
		for (p = ev->parts; p < ev->parts + ev->nparts; p++) {
			if (p->coretype != t || p->aux)
				continue;
			one = xasprintf("%s/%s/", m->ntypes == 1 ? "cpu" :
			    m->type[t].name, core_terms(ev, p));
			text = text == NULL ?
			    one : xasprintf("%s+%s", text, one);
		}
	return text;
}

/* Linux's name for it, if it has one, brings the scale and unit with it. */
static const char *
sysfs_canonical(const struct event *ev)
{
	const struct part	*p = ev->parts;
	const char		*terms = sysfs_name_of(p->name, p);

	if (terms == NULL)
		terms = with_configs(xasprintf("config=%#" PRIx64, p->config),
		    p->config1, p);
	return xasprintf("%s/%s/", ev->pmu, terms);
}

char *
event_canonical(const struct event *ev)
{
	unsigned int	mode = ev->mode, all = MODE_BOTH | MODE_HV;

	if (ev->kind == EVENT_KERNEL || ev->kind == EVENT_TOOL)
		return kernel_canonical(ev);
	if (ev->kind == EVENT_CORE &&
	    family_is(&machine()->type[ev->parts->coretype], FAMILIES_X86))
		all = MODE_BOTH;
	if (mode == all)
		mode = 0;
	return xasprintf("%s%s%s%s%s%s%s",
	    ev->kind == EVENT_CORE ? core_canonical(ev) : sysfs_canonical(ev),
	    mode & MODE_USER ? "u" : "", mode & MODE_KERNEL ? "k" : "",
	    mode & MODE_HV ? "h" : "", ev->flags & EF_GUEST ? "G" : "",
	    ev->flags & EF_HOST ? "H" : "", ev->flags & EF_NOT_IDLE ? "I" : "");
}

/* The MESI or A letters, if the event takes them. */
static const char *
state_letters(const struct coretype *ct, const struct part *p)
{
	struct table_event	e;

	if (p->name == NULL || !table_find(ct->table, ct->section, p->name, &e))
		return "";
	if ((e.flags & TF_MESI) && (p->raw & PCTR_UM_MESI))
		return xasprintf(" %s%s%s%s", p->raw & PCTR_UM_M ? "M" : "",
		    p->raw & PCTR_UM_E ? "E" : "",
		    p->raw & PCTR_UM_S ? "S" : "",
		    p->raw & PCTR_UM_I ? "I" : "");
	return (e.flags & TF_AGENT) && (p->raw & PCTR_UM_A) ? " A" : "";
}

static const char *
core_fields(const struct coretype *ct, const struct part *p, int k, int u)
{
	const struct layout	*l = layout_of(ct);
	bool			 p4 = family_is(ct, FAMILY(P4));
	uint64_t		 threshold;

	if (p->traits & PART_GENERIC)
		return xasprintf("--%c%c", k, u);
	if (family_is(ct, FAMILY(P5)))
		return xasprintf("%c%c%c %02" PRIx64,
		    p->raw & P5CTR_C ? 'c' : '-', u, k, p->raw & l->select);
	if (l->umask == 0)
		return xasprintf("--%c%c %02" PRIx64, k, u, p->raw);
	threshold = field_get(p->raw, p4 ? P4_THRESHOLD : SEL_CMASK);
	return xasprintf("%c%c%c%c %02" PRIx64 " %02" PRIx64 "%s%s",
	    p->raw & (p4 ? P4_COMPLEMENT : PCTR_I) ? 'i' : '-',
	    p->raw & (p4 ? P4_EDGE : PCTR_E) ? 'e' : '-', k, u,
	    field_get(p->raw, p4 ? P4_EVENT : l->select),
	    field_get(p->raw, l->umask),
	    threshold != 0 ? xasprintf(" +%" PRIu64, threshold) : "",
	    state_letters(ct, p));
}

char *
event_summary(const struct event *ev)
{
	const struct coretype	*ct;
	const struct part	*p = ev->parts;
	int			 k, u;

	k = ev->mode == 0 || (ev->mode & MODE_KERNEL) ? 'k' : '-';
	u = ev->mode == 0 || (ev->mode & MODE_USER) ? 'u' : '-';
	if (ev->kind != EVENT_CORE)
		return xasprintf("--%c%c %s", k, u, ev->kind != EVENT_SYSFS &&
		    p->name != NULL ? p->name : event_canonical(ev));
	while (p->aux)
		p++;
	ct = &machine()->type[p->coretype];
	return xasprintf("%s %s%s", core_fields(ct, p, k, u),
	    p->name != NULL ? p->name : "unknown function",
	    ev->nparts == 1 && machine()->ntypes > 1 ?
	    xasprintf(" (%s)", ct->name) : "");
}

/* The mode of a setting, whose code is left in c. */
static unsigned int
decode(struct code *c, const struct pctr_sel *sel)
{
	const struct layout	*l = layout_of(c->ct);
	uint64_t		 word = sel->ps_word;

	c->extra = sel->ps_extra;
	if (sel->ps_counter >= c->ct->pmu.pp_ngeneral) {
		c->raw =
		    fixed_code(c->ct, sel->ps_counter - c->ct->pmu.pp_ngeneral);
		c->fixed_first = true;
		return (word & PCTR_FIXED_U ? MODE_USER : 0) |
		    (word & PCTR_FIXED_K ? MODE_KERNEL : 0);
	}
	if (family_is(c->ct, FAMILY(P4) | FAMILY(P5)))
		c->unit = 1U << sel->ps_counter;
	c->raw = word & ~(l->user | l->kernel | l->ignored);
	return (word & l->user ? MODE_USER : 0) |
	    (word & l->kernel ? MODE_KERNEL : 0);
}

/* Of the names that share the code, prefer the one that was typed. */
static void
name_from_label(struct code *c, const char *label)
{
	struct code	typed = { .ct = c->ct };

	if (code_from_text(&typed, label, 0) == 0 && typed.named &&
	    !typed.guessed && typed.raw == c->raw && typed.extra == c->extra &&
	    (c->unit == 0 || (c->unit & typed.entry.counters))) {
		c->entry = typed.entry;
		c->named = c->has_mask = true;
	}
}

void
event_from_slot(struct event_list *list, const struct pctr_slot *slot)
{
	const struct machine	*m = machine();
	const struct pctr_sel	*sel;
	struct event		 ev = { .kind = EVENT_CORE };
	struct code		 c;
	struct part		*p;
	const char		*label;

	label = xstrndup(slot->pt_label, PCTR_LABELSIZE);
	sel = slot->pt_sel;
	do {
		c = (struct code){ .ct = &m->type[sel->ps_type % m->ntypes] };
		/* The slot has its taggers already. */
		c.aux = family_is(c.ct, FAMILY(P4));
		ev.mode |= decode(&c, sel);
		name_from_label(&c, label);
		/* The driver has taken it, whatever we would have said. */
		if (code_add_parts(&ev, &c) != 0)
			*event_add_part(&ev) = (struct part){ .raw = c.raw,
			    .config = c.raw, .type = c.ct->perf_type,
			    .extra = c.extra, .config1 = c.extra,
			    .coretype = (unsigned int)(c.ct - m->type) };
		p = &ev.parts[ev.nparts - 1];
		p->aux = (sel->ps_flags & PCTR_SEL_AUX) != 0;
		p->counters = 1U << sel->ps_counter;
		p->sel = *sel;
	} while (++sel < slot->pt_sel + slot->pt_nsel);
	ev.flags = 0;
	ev.text = *label != '\0' ? label : event_canonical(&ev);
	ev.group = list->ngroups++;
	list->v = xappend(list->v, list->n, sizeof(*list->v));
	list->v[list->n++] = ev;
}
