/* SPDX-License-Identifier: ISC */

/* An event's entry in the manual. */

#include <inttypes.h>
#include <string.h>

#include "pctrgen.h"

#define QUALIFIERS	(TF_MESI | TF_AGENT | TF_CORE | TF_PREFETCH | \
			    TF_SNOOPRESPONSE | TF_SNOOPTYPE)

static unsigned int
field(uint64_t raw, unsigned int shift, unsigned int bits)
{
	return (unsigned int)(raw >> shift) & ((1U << bits) - 1);
}

static void
write_selector(FILE *fp, enum family family, uint64_t raw)
{
	static const struct {
		const char	*name;
		unsigned int	 bit;
	} switches[] = {
		{ "edge", 18 }, { "any", 21 }, { "inv", 23 }, { "eq", 36 }
	};
	unsigned int	event = field(raw, 0, 8), umask = field(raw, 8, 8);
	size_t		i;

	if (family == FAMILY_AMD)
		event |= field(raw, 32, 4) << 8;
	else
		umask |= field(raw, 40, 8) << 8;
	fprintf(fp, "Event 0x%02x, mask 0x%02x", event, umask);
	if (field(raw, 24, 8) != 0)
		fprintf(fp, ", cmask %u", field(raw, 24, 8));
	for (i = 0; i < nitems(switches); i++)
		if (field(raw, switches[i].bit, 1) != 0)
			fprintf(fp, ", %s", switches[i].name);
}

static void
write_code_of(FILE *fp, enum family family, const struct draft_event *e)
{
	size_t	i;

	if (family == FAMILY_P4)
		fprintf(fp, "Event 0x%02x, mask 0x%04x, ESCR select %u",
		    field(e->raw, 57, 6), field(e->raw, 41, 16),
		    field(e->raw, 13, 3));
	else if (e->counters != 0 && (family == FAMILY_P6 ||
	    family == FAMILY_INTEL || family == FAMILY_AMD))
		write_selector(fp, family, e->raw);
	else
		fprintf(fp, "Code 0x%02" PRIx64, e->raw);
	if (e->extra != 0)
		fprintf(fp, "; 0x%" PRIx64 " in", e->extra);
	else if (e->msr[0] != 0)
		fputs("; a value of your own in", fp);
	if (e->extra != 0 && e->msr[0] == 0)
		fputs(" the replay registers", fp);
	for (i = 0; i < nitems(e->msr) && e->msr[i] != 0; i++)
		fprintf(fp, " %s 0x%" PRIx32, i == 0 ? "MSR" : "or", e->msr[i]);
}

static void
write_counters(FILE *fp, enum family family, const struct table_section *s,
    const struct draft_event *e)
{
	bool	power = family >= FAMILY_POWER8 && family <= FAMILY_POWER10;
	bool	all = e->counters == draft_all_general(s);

	if (e->counters != 0 && !all)
		fprintf(fp, "; %s%s %s", power ? "PMC" : "counter",
		    (e->counters & (e->counters - 1)) != 0 ? "s" : "",
		    draft_counters(e->counters, power));
	if (e->fixed == 0)
		return;
	if (family == FAMILY_ARM)
		fputs("; also the cycle counter", fp);
	else
		fprintf(fp, "; %s fixed counter %s",
		    e->counters == 0 ? "only" : "also",
		    draft_counters(e->fixed, 0));
}

static void
write_flags(FILE *fp, const struct draft_event *e)
{
	static const struct keyword remarks[] = {
		{ "counts only while sampling, so it is refused", TF_SAMPLED },
		{ "needs a mask", TF_NEEDS_MASK },
		{ "one mask at a time", TF_ONE_MASK },
		{ "counts only on its own", TF_ALONE },
		{ "counts for the whole core or node", TF_SHARED }, { NULL, 0 }
	};
	const struct keyword	*k;
	const char		*separator = "; takes";

	for (k = draft_flags; k->name != NULL; k++)
		if ((e->flags & k->value & QUALIFIERS) != 0) {
			fprintf(fp, "%s %s", separator,
			    k->value == TF_MESI ? "cachestate" : k->name);
			separator = ",";
		}
	for (k = remarks; k->name != NULL; k++)
		if ((e->flags & k->value) != 0)
			fprintf(fp, "; %s", k->name);
	if (e->tagger != NULL)
		fprintf(fp, "; tagged by %s", e->tagger);
	if (e->errata != NULL)
		fprintf(fp, "; %s %s", strchr(e->errata, ',') != NULL ?
		    "errata" : "erratum", e->errata);
}

/* The code and the limits, as one sentence. */
static void
write_facts(FILE *fp, enum family family, const struct table_section *s,
    const struct draft_event *e)
{
	char	 text[8 * TABLE_TEXT_SIZE];
	FILE	*line;

	if ((line = fmemopen(text, sizeof(text), "w")) == NULL)
		die("out of memory");
	write_code_of(line, family, e);
	write_counters(line, family, s, e);
	write_flags(line, e);
	putc('.', line);
	fclose(line);
	roff_text(fp, text);
}

static void
write_masks(FILE *fp, const struct draft_event *e)
{
	const struct table_mask	*m;
	char			*names, *name;

	fputs(".Bl -tag -width 0x0000 -compact\n", fp);
	for (m = e->masks; m < e->masks + e->nmasks; m++) {
		fprintf(fp, ".It 0x%02" PRIx32 "\n.Cm", m->value);
		names = xstrdup(m->name);
		while ((name = strsep(&names, ",")) != NULL) {
			roff_argument(fp, name);
			if (names != NULL)
				fputs(" ,", fp);
		}
		fputs(m->description != NULL ? " :\n" : "\n", fp);
		if (m->description != NULL)
			roff_text(fp, m->description);
		if (m->extra != 0)
			fprintf(fp, "(replay registers 0x%" PRIx64 ")\n",
			    m->extra);
		if (m->tagger != NULL)
			roff_text(fp, xasprintf("(tagged by %s)", m->tagger));
	}
	fputs(".El\n", fp);
}

void
write_events(FILE *fp, const struct draft *d, const struct draft_section *s)
{
	const struct draft_event	*e;
	char				 text[TABLE_TEXT_SIZE];
	size_t				 i;

	if (s->head.nevents == 0)
		return;
	fputs(".Bl -tag -width 2n\n", fp);
	for (i = 0; i < s->head.nevents; i++) {
		e = &s->events[i];
		fputs(".It Cm", fp);
		roff_argument(fp, e->name);
		putc('\n', fp);
		table_compose(&e->description, text);
		roff_text(fp, xasprintf("%s%s", text,
		    text[strlen(text) - 1] == '.' ? "" : "."));
		fputs(".br\n", fp);
		write_facts(fp, d->family, &s->head, e);
		if (e->nmasks > 0)
			write_masks(fp, e);
	}
	fputs(".El\n", fp);
}
