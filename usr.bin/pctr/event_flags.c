/* SPDX-License-Identifier: ISC */

/* OpenBSD's flags, which become text in the grammar. */

#include <inttypes.h>
#include <string.h>

#include "event_private.h"

#define P5_MMX	0x2a		/* the first such code */

static int
check_numbers(const struct event_flags *f, const struct coretype *ct,
    uint64_t *umask, uint64_t *threshold)
{
	const char	*t = f->threshold;
	uint64_t	 bits = layout_of(ct)->umask;

	if (f->umask != NULL && parse_uint(f->umask, 16,
	    bits != 0 ? field_get(bits, bits) : 0xff, umask) == -1)
		return fail("invalid unit mask number");
	if (t == NULL || parse_uint(t, 10, 255, threshold) == 0)
		return 0;
	t += *t == '-';
	return fail("threshold is %s: %.64s", *t == '\0' ||
	    t[strspn(t, "0123456789")] != '\0' ? "invalid" :
	    t != f->threshold ? "too small" : "too large", f->threshold);
}

/*
 * The entry that supplies an event select's default mask: the only one, or one
 * with masks of its own.  None does if a mask of 0 is an event too.
 */
static int
default_code(const struct coretype *ct, uint64_t *raw, bool has_mask,
    uint32_t *flags)
{
	const struct layout	*l = layout_of(ct);
	const struct table	*t = ct->table;
	struct table_event	 e, base = { .raw = *raw };
	size_t			 i = 0, n = 0;
	bool			 plain = false, variable = false;

	while ((i = table_scan(t, ct->section, i, l->select, *raw)) <
	    t->section[ct->section].nevents) {
		table_event(t, ct->section, i++, &e);
		*flags = n++ == 0 ? e.flags : *flags | e.flags;
		plain |= e.raw == *raw && (e.flags & TF_NEEDS_MASK) == 0;
		if (!variable)
			base = e;
		variable |= mask_variable_bits(ct, &e) != 0;
	}
	if (plain || n == 0)
		return 0;
	if (!has_mask && ((base.flags & TF_NEEDS_MASK) || (n > 1 && !variable)))
		return fail("function %02" PRIx64 " needs unit mask "
		    "specification", field_get(*raw, l->select));
	if (n == 1 || variable)
		*raw |= base.raw & (l->umask |
		    (base.raw & SEL_CMASK ? 0 : PCTR_E));
	return 0;
}

/* -f as a number, with -m, -MESI and -A. */
static int
code_text(const struct event_flags *f, uint64_t function, uint64_t umask,
    const char **text)
{
	const struct coretype	*ct = machine()->type;
	const struct layout	*l = layout_of(ct);
	uint64_t		 raw = field_set(0, l->select, function);
	uint32_t		 flags = TF_MESI | TF_AGENT;

	if (family_is(ct, FAMILY(P4)))
		return fail("a Pentium 4 event is more than a number; "
		    "give -f a name from pctr -l");
	if (field_get(raw, l->select) != function)
		return fail("invalid function number");
	if (!family_is(ct, FAMILIES_SELECTOR))
		flags = 0;
	else if (default_code(ct, &raw, f->umask != NULL, &flags) == -1)
		return -1;
	if (f->states != 0 && (flags & TF_MESI) == 0)
		return fail("function %02" PRIx64 " does not take -M, -E, "
		    "-S or -I", function);
	if (f->any_agent && (flags & TF_AGENT) == 0)
		return fail("function %02" PRIx64 " does not take -A",
		    function);
	if (f->umask != NULL && l->umask == 0)
		return fail("this CPU takes no unit mask");
	if (f->umask != NULL)
		raw = field_set(raw, l->umask, umask);
	else if (f->states != 0)
		raw &= ~(uint64_t)PCTR_UM_MESI;
	*text = xasprintf("0x%02" PRIx64,
	    raw | f->states | (f->any_agent ? PCTR_UM_A : 0));
	return 0;
}

/* -f as a name, likewise. */
static const char *
name_text(const struct event_flags *f, uint64_t umask)
{
	const char	*text = f->function;

	if (f->umask != NULL)
		text = xasprintf("%s:umask=0x%02" PRIx64, text, umask);
	if (f->states != 0)
		text = xasprintf("%s:cachestate=%s%s%s%s", text,
		    f->states & PCTR_UM_M ? "m" : "",
		    f->states & PCTR_UM_E ? "e" : "",
		    f->states & PCTR_UM_S ? "s" : "",
		    f->states & PCTR_UM_I ? "i" : "");
	return f->any_agent ? xasprintf("%s:agent=any", text) : text;
}

static int
keep_to_counter(struct event *ev, const char *function, int counter)
{
	struct part	*p;
	uint32_t	 all;

	for (p = ev->parts; p < ev->parts + ev->nparts; p++) {
		all = machine()->type[p->coretype].pmu.pp_counters;
		if (counter >= PCTR_MAXCTR || all >> counter == 0)
			return fail("only %d counters are supported",
			    PCTR_MAXCTR - __builtin_clz(all));
		if (p->aux)
			continue;
		if ((p->counters & BIT(counter)) == 0)
			return fail("function %s needs %s", function,
			    counters_format(p->counters));
		p->counters = 1U << counter;
	}
	return 0;
}

int
event_from_flags(struct event_list *list, const struct event_flags *f,
    int counter, unsigned int mode)
{
	const char	*text, *digits = f->function;
	uint64_t	 function, umask = 0, threshold = 0;
	size_t		 n = list->n;
	unsigned int	 ngroups = list->ngroups;
	int		 rc = 0;

	if (f->function == NULL || *f->function == '\0')
		return fail("invalid function number");
	if (f->states != 0 && f->any_agent)
		return fail("-A does not go with -M, -E, -S or -I");
	if (family_is(machine()->type, FAMILY(P5)) ?
	    f->edge || f->invert || f->threshold != NULL : f->cycles)
		return fail("a P5 takes -c, and later CPUs take -e, -i and -t");
	if (check_numbers(f, machine()->type, &umask, &threshold) == -1)
		return -1;
	digits += strncasecmp(digits, "0x", 2) == 0 ? 2 : 0;
	if (digits[strspn(digits, "0123456789abcdefABCDEF")] != '\0')
		text = name_text(f, umask);
	else if (parse_uint(digits, 16, UINT64_MAX, &function) == -1)
		return fail("invalid function number");
	else if (code_text(f, function, umask, &text) == -1)
		return -1;
	/* The counter decides what an MMX code means. */
	else if (family_is(machine()->type, FAMILY(P5)) && function >= P5_MMX &&
	    (counter == 0 || counter == 1))
		text = xasprintf("%s:counter=%d", text, counter);
	if (f->threshold != NULL)
		text = xasprintf("%s:%s=%" PRIu64, text,
		    family_is(machine()->type, FAMILY(P4)) ? "thr" : "cmask",
		    threshold);
	text = xasprintf("%s%s%s%s", text, f->edge ? ":edge" : "",
	    f->invert ? ":inv" : "", f->cycles ? ":clocks" : "");
	if (event_parse(list, text, mode) == -1)
		return -1;
	if (list->n != n + 1)
		rc = fail("-f takes one event; -s takes a list");
	else if (counter != -1 && list->v[n].kind == EVENT_CORE)
		rc = keep_to_counter(&list->v[n], f->function, counter);
	if (rc == -1) {
		list->n = n;
		list->ngroups = ngroups;
	}
	return rc;
}
