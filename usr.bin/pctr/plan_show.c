/* SPDX-License-Identifier: ISC */

/* pctr -n: what would be programmed. */

#include <inttypes.h>
#include <string.h>

#include <dev/pctr/pctr_rules.h>

#include "event_private.h"
#include "plan.h"

/* One part, as it is shown. */
struct row {
	const struct event	*ev;
	const struct part	*p;
	const struct coretype	*ct;		/* NULL unless it is a core's */
	unsigned int		 pass;
	bool			 placed;	/* on a known counter */
	bool			 p4, selector;
	uint64_t		 word;
};

static struct row
row_of(const struct event *ev, const struct part *p, unsigned int pass)
{
	struct row	r = { .ev = ev, .p = p, .pass = pass };
	struct pctr_sel	plain;

	if (ev->kind != EVENT_CORE)
		return r;
	r.ct = &machine()->type[p->coretype];
	r.placed = (p->traits & (PART_GENERIC | PART_METRIC)) == 0;
	if (!r.placed || !family_is(r.ct, FAMILIES_X86))
		return r;
	r.p4 = family_is(r.ct, FAMILY(P4));
	r.selector = !r.p4;
	/* Put back the bits that only perf can program. */
	plain = sel_for_rules(r.ct, p->sel);
	r.word = pctr_sel_word(&r.ct->pmu, &plain) ^
	    p->sel.ps_word ^ plain.ps_word;
	return r;
}

static const char *
pmu_of(const struct row *r)
{
	static const char *const	builtin[] = {
		[1] = "software", [2] = "tracepoint", [5] = "breakpoint"
	};

	if (r->ct != NULL)
		return r->ct->name;
	return r->ev->kind == EVENT_SYSFS ? r->p->name :
	    r->ev->kind == EVENT_TOOL ? "pctr" : builtin[r->p->type];
}

static const char *
mode_of(const struct event *ev)
{
	static const char *const	modes[] = {
		"uk", "u", "k", "uk", "h", "uh", "kh", "ukh"
	};

	return modes[ev->mode];
}

static void
put_cells(struct output *o, const struct row *r)
{
	const struct part	*p = r->p;
	bool			 linux_has = r->ev->kind != EVENT_TOOL;
	uint64_t		 extra = r->ct != NULL ? p->extra : p->config1;
	const struct cell	 cells[] = {
		STRING_CELL("event", r->ev->text),
		STRING_CELL("name",
		    r->ev->kind != EVENT_SYSFS ? p->name : NULL),
		UINT_CELL("counter", r->placed, p->sel.ps_counter),
		UINT_CELL("group", true, r->pass),
		HEX_CELL("raw", linux_has && (p->traits & PART_GENERIC) == 0,
		    p->config),
		HEX_CELL("extra", extra != 0, extra),
		HEX_CELL("selector", r->selector, r->word),
		HEX_CELL("escr", r->p4, r->word >> 32),
		HEX_CELL("cccr", r->p4, r->word & UINT32_MAX),
		HEX_CELL("register", p->sel.ps_extrareg != 0,
		    p->sel.ps_extrareg),
		STRING_CELL("mode", mode_of(r->ev)),
		STRING_CELL("pmu", pmu_of(r)),
		UINT_CELL("type", linux_has, p->type),
		HEX_CELL("config", linux_has, p->config),
		STRING_CELL("role", p->aux ? "helper" : NULL),
		REAL_CELL("scale", r->ev->scale != 0, r->ev->scale),
		STRING_CELL("unit", r->ev->unit),
	};

	output_row(o, cells, nitems(cells));
}

static void
put_line(FILE *fp, const struct row *r)
{
	const struct part	*p = r->p;
	struct part		 part = *p;
	struct event		 one = *r->ev;

	if (r->placed)
		fprintf(fp, "%5s", xasprintf("ctr%u", p->sel.ps_counter));
	else
		fputs("    -", fp);
	if (r->p4)
		fprintf(fp, " = escr %08" PRIx64 " cccr %08" PRIx64,
		    r->word >> 32, r->word & UINT32_MAX);
	else if (r->placed)
		fprintf(fp, " = %08" PRIx64,
		    r->selector ? r->word : p->sel.ps_word);
	else if (r->ev->kind == EVENT_TOOL)
		fputs("   measured by pctr", fp);
	else
		fprintf(fp, "   %s type %" PRIu32 " config %#" PRIx64,
		    pmu_of(r), p->type, p->config);
	if (r->ct != NULL) {
		part.aux = false;
		one.parts = &part;
		one.nparts = 1;
	}
	fputs("  [", fp);
	put_text(fp, event_summary(&one));
	fputs("]", fp);
	if (p->sel.ps_extrareg != 0)
		fprintf(fp, "  msr %" PRIx32 " = %" PRIx64, p->sel.ps_extrareg,
		    p->extra);
	else if (p->extra != 0)
		fprintf(fp, "  extra %" PRIx64, p->extra);
	if (p->aux || p->name == NULL ||
	    strcasecmp(p->name, r->ev->text) != 0) {
		fputs(p->aux ? "  for " : "  ", fp);
		put_text(fp, r->ev->text);
	}
	putc('\n', fp);
}

static void
put_event(struct output *o, const struct event *ev, unsigned int pass)
{
	struct row	r;
	size_t		i;

	for (i = 0; i < ev->nparts; i++) {
		r = row_of(ev, &ev->parts[i], pass);
		if (o->format == FORMAT_TEXT)
			put_line(o->fp, &r);
		else if (!r.p->aux || r.p4)
			put_cells(o, &r);
	}
}

int
plan_show(struct output *o, struct event_list *list)
{
	unsigned int	*pass_of = xcalloc(list->n, sizeof(*pass_of)), k;
	size_t		 i;
	int		 n;

	if ((n = plan_passes(list, false, pass_of)) == -1)
		return -1;
	if (o->format != FORMAT_TEXT) {
		for (i = 0; i < list->n; i++)
			put_event(o, &list->v[i], pass_of[i]);
		return 0;
	}
	for (k = 0; k < (unsigned int)n; k++) {
		if (n > 1)
			fprintf(o->fp, "group %u:\n", k);
		for (i = 0; i < list->n; i++)
			if (pass_of[i] == k)
				put_event(o, &list->v[i], k);
	}
	return 0;
}
