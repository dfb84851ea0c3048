/* SPDX-License-Identifier: ISC */

/* Looking things up in packed tables. */

#include <string.h>
#include <strings.h>

#include "table_draft.h"

static const void *
record(const struct table *t, uint32_t offset)
{
	return t->words + offset;
}

static const char *
optional(const struct table *t, uint32_t offset)
{
	return offset == 0 ? NULL : t->strings + offset;
}

static uint64_t
join(uint32_t high, uint32_t low)
{
	return (uint64_t)high << 32 | low;
}

static const struct image_section *
section(const struct table *t, unsigned int s)
{
	return &((const struct image_table *)t->data)->section[s];
}

static const struct image_event *
event(const struct table *t, unsigned int s, size_t i)
{
	return record(t, t->words[section(t, s)->events + i]);
}

static const struct image_alias *
alias(const struct table *t, unsigned int s, size_t i)
{
	return (const struct image_alias *)record(t, section(t, s)->aliases) +
	    i;
}

static void
unpack(struct table *t, const struct image_table *image,
    const uint32_t *words, const char *strings)
{
	const struct image_section	*s;
	unsigned int			 i;

	*t = (struct table){
		.name = strings + image->name,
		.title = strings + image->title,
		.family = (enum family)image->family,
		.signature = image->signature,
		.nsections = image->nsections,
		.data = image, .words = words, .strings = strings
	};
	for (i = 0; i < t->nsections; i++) {
		s = &image->section[i];
		t->section[i] = (struct table_section){ strings + s->name,
		    s->general, s->fixed, s->version, s->features,
		    s->coretype, s->nevents };
	}
}

bool
table_at(size_t i, struct table *t)
{
	const struct image_table *tables =
	    (const void *)(table_words + table_directory.tables);

	if (i >= table_directory.ntables)
		return false;
	unpack(t, &tables[i], table_words, table_strings);
	t->builtin = true;
	return true;
}

int
table_parse(struct table *t, struct textfile *tf)
{
	struct draft		 draft = { 0 };
	struct packer		 packer = { 0 };
	struct image_table	*image;

	if (draft_read(&draft, tf) == -1)
		return -1;
	if (draft_finish(&draft) == -1)
		return fail("%s: %s", tf->name, failure());
	image = xcalloc(1, sizeof(*image));
	pack_table(&packer, &draft, image);
	unpack(t, image, packer.words, packer.strings);
	return 0;
}

int
table_open(struct table *t, const char *name)
{
	struct textfile	tf;
	struct table	found;
	size_t		i;

	if (strchr(name, '/') != NULL)
		return textfile_open(&tf, name) == -1 ? -1 :
		    table_parse(t, &tf);
	for (i = 0; table_at(i, &found); i++)
		if (table_namecmp(found.name, name) == 0) {
			*t = found;
			return 0;
		}
	for (i = 0; strlen(name) > 2 && table_at(i, &found); i++)
		if (strcasestr(found.name, name) != NULL ||
		    strcasestr(found.title, name) != NULL)
			return fail("%s: no such table; did you mean %s? "
			    "pctr -L lists them", name, found.name);
	return fail("%s: no such table; pctr -L lists them, and a file is "
	    "given as ./%s", name, name);
}

static bool
covers(const struct image_cpu *range, const struct draft_cpu *cpu)
{
	unsigned int	i;

	if (range->nnumbers > cpu->nnumbers)
		return false;
	for (i = 0; i < range->nnumbers; i++)
		if (cpu->low[i] < range->low[i] || cpu->low[i] > range->high[i])
			return false;
	return strcasecmp(table_strings + range->vendor, cpu->vendor) == 0;
}

int
table_for_cpu(struct table *t, const char *id)
{
	const struct image_cpu	*ranges, *best = NULL;
	struct draft_cpu	 cpu;
	size_t			 i;

	if (draft_cpu(&cpu, id) == -1)
		return -1;
	ranges = (const void *)(table_words + table_directory.cpus);
	for (i = 0; i < table_directory.ncpus; i++)
		if (covers(&ranges[i], &cpu) &&
		    (best == NULL || ranges[i].nnumbers > best->nnumbers))
			best = &ranges[i];
	if (best == NULL)
		return fail("%s: no table for this CPU; see pctr-table(5)", id);
	table_at(best->table, t);
	return 0;
}

void
table_event(const struct table *t, unsigned int s, size_t i,
    struct table_event *out)
{
	const struct image_event	*e = event(t, s, i);
	const struct image_detail	*detail = record(t, e->detail);
	const struct image_traits	*traits = record(t, detail->traits);
	const char			*name = t->strings + e->name;
	size_t				 m;

	out->index = i;
	memcpy(out->name, name, strlen(name) + 1);
	out->raw = join(detail->raw_high, e->raw_low);
	out->extra = join(detail->extra_high, detail->extra_low);
	for (m = 0; m < nitems(out->msr); m++) {
		out->msr[m] = traits->msr[m];
		out->msr_code[m] = (uint16_t)traits->msr_code[m];
	}
	out->counters = traits->counters;
	out->fixed = traits->fixed;
	out->flags = traits->flags;
	out->linux_index = traits->linux_index;
	out->tagger = optional(t, traits->tagger);
	out->errata = optional(t, traits->errata);
	out->nmasks = traits->nmasks;
}

void
table_mask(const struct table *t, unsigned int s, const struct table_event *e,
    size_t i, struct table_mask *out)
{
	const struct image_detail *detail =
	    record(t, event(t, s, e->index)->detail);
	const struct image_traits *traits = record(t, detail->traits);
	const struct image_mask	*masks = record(t, traits->masks);

	out->name = t->strings + masks[i].name;
	out->description = t->strings + masks[i].description;
	out->value = masks[i].value;
	out->field = masks[i].field;
	out->extra = join(masks[i].extra_high, masks[i].extra_low);
	out->tagger = optional(t, masks[i].tagger);
}

void
table_describe(const struct table *t, unsigned int s,
    const struct table_event *e, char text[TABLE_TEXT_SIZE])
{
	const struct image_composed	*composed;
	struct description		 d = { 0 };
	uint32_t			 offset;
	size_t				 i;

	offset = event(t, s, e->index)->description;
	if ((offset & IMAGE_COMPOSED) != 0) {
		composed = record(t, offset & ~IMAGE_COMPOSED);
		for (i = 0; i < IMAGE_PHRASES; i++)
			d.phrase[i] = optional(t, composed->phrase[i]);
		offset = composed->text;
	}
	d.text = t->strings + offset;
	table_compose(&d, text);
}

static const char *
event_name(const struct table *t, unsigned int s, size_t i)
{
	return t->strings + event(t, s, i)->name;
}

/* The index of a name among n that are in order, or n. */
static size_t
search(const struct table *t, unsigned int s, const char *name, size_t n,
    const char *(*name_at)(const struct table *, unsigned int, size_t))
{
	size_t	low = 0, high = n, middle;
	int	order;

	while (low < high) {
		middle = low + (high - low) / 2;
		if ((order = table_namecmp(name, name_at(t, s, middle))) == 0)
			return middle;
		if (order < 0)
			high = middle;
		else
			low = middle + 1;
	}
	return n;
}

bool
table_find(const struct table *t, unsigned int s, const char *name,
    struct table_event *out)
{
	size_t	i, n = section(t, s)->nevents;

	if ((i = search(t, s, name, n, event_name)) == n)
		return false;
	table_event(t, s, i, out);
	return true;
}

size_t
table_scan(const struct table *t, unsigned int s, size_t i, uint64_t mask,
    uint64_t value)
{
	const struct image_event	*e;
	const struct image_detail	*detail;
	size_t				 n = section(t, s)->nevents;

	for (; i < n; i++) {
		e = event(t, s, i);
		if ((e->raw_low & (uint32_t)mask) != (uint32_t)value)
			continue;
		detail = record(t, e->detail);
		if ((join(detail->raw_high, e->raw_low) & mask) == value)
			return i;
	}
	return n;
}

const char *
table_alias(const struct table *t, unsigned int s, const char *name)
{
	size_t	i, n = section(t, s)->naliases;

	if ((i = search(t, s, name, n, table_alias_at)) == n)
		return NULL;
	return t->strings + alias(t, s, i)->text;
}

const char *
table_alias_at(const struct table *t, unsigned int s, size_t i)
{
	if (i >= section(t, s)->naliases)
		return NULL;
	return t->strings + alias(t, s, i)->name;
}
