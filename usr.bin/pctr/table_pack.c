/* SPDX-License-Identifier: ISC */

/* From a draft to an image. */

#include <string.h>

#include "table_draft.h"

#define PACK(p, record)	pack_words(p, &(record), sizeof(record))

/* Room for n items, growing by doubling. */
static void *
reserve(void *pool, size_t *room, size_t n, size_t size)
{
	if (pool != NULL && n <= *room)
		return pool;
	*room = 2 * n + 1;
	return xreallocarray(pool, *room, size);
}

/* Where these bytes were stored before; or else the offset, now noted. */
static size_t
first_offset(struct name_map *seen, const void *data, size_t size,
    size_t offset)
{
	size_t	before;

	if (seen == NULL)
		return offset;
	if ((before = name_get(seen, data, size)) != 0)
		return before - 1;
	name_set(seen, memcpy(xcalloc(size, 1), data, size), size, offset + 1);
	return offset;
}

uint32_t
pack_string(struct packer *p, const char *s)
{
	size_t	offset, size;

	if (s == NULL)
		return 0;
	if (p->nstrings == 0)
		p->nstrings = 1;
	size = strlen(s) + 1;
	offset = first_offset(p->seen_strings, s, size, p->nstrings);
	if (offset == p->nstrings) {
		p->nstrings += size;
		p->strings = reserve(p->strings, &p->strings_room,
		    p->nstrings, 1);
		p->strings[0] = '\0';
		memcpy(p->strings + offset, s, size);
	}
	return (uint32_t)offset;
}

uint32_t
pack_words(struct packer *p, const void *data, size_t size)
{
	size_t	offset;

	if (size == 0)
		return 0;
	offset = first_offset(p->seen_words, data, size, p->nwords);
	if (offset == p->nwords) {
		p->nwords += size / sizeof(*p->words);
		p->words = reserve(p->words, &p->words_room, p->nwords,
		    sizeof(*p->words));
		memcpy(p->words + offset, data, size);
	}
	return (uint32_t)offset;
}

bool
table_compose(const struct description *d, char text[TABLE_TEXT_SIZE])
{
	const char	*from = d->text, *piece;
	size_t		 length, used = 0;

	while (*from != '\0') {
		piece = from;
		if (d->phrase[0] == NULL)
			from += length = strlen(from);
		else if ((length = strcspn(from, "\1\2\3")) != 0)
			from += length;
		else
			length = strlen(piece = d->phrase[*from++ - 1]);
		if (used + length >= TABLE_TEXT_SIZE)
			return false;
		memcpy(text + used, piece, length);
		used += length;
	}
	text[used] = '\0';
	return true;
}

static uint32_t
pack_description(struct packer *p, const struct description *d)
{
	struct image_composed	composed;
	size_t			i;

	composed.text = pack_string(p, d->text);
	if (d->phrase[0] == NULL)
		return composed.text;
	for (i = 0; i < IMAGE_PHRASES; i++)
		composed.phrase[i] = pack_string(p, d->phrase[i]);
	return IMAGE_COMPOSED | PACK(p, composed);
}

static uint32_t
pack_masks(struct packer *p, const struct draft_event *e)
{
	struct image_mask	*v;
	uint32_t		 offset;
	size_t			 i;

	if (e->nmasks == 0)
		return 0;
	v = xcalloc(e->nmasks, sizeof(*v));
	for (i = 0; i < e->nmasks; i++) {
		v[i].name = pack_string(p, e->masks[i].name);
		v[i].description = pack_string(p, e->masks[i].description);
		v[i].value = e->masks[i].value;
		v[i].field = e->masks[i].field;
		v[i].extra_low = (uint32_t)e->masks[i].extra;
		v[i].extra_high = (uint32_t)(e->masks[i].extra >> 32);
		v[i].tagger = pack_string(p, e->masks[i].tagger);
	}
	offset = pack_words(p, v, e->nmasks * sizeof(*v));
	xfree(v);
	return offset;
}

static uint32_t
pack_event(struct packer *p, const struct draft_event *e)
{
	struct image_traits	traits;
	struct image_detail	detail;
	struct image_event	event;

	traits.counters = e->counters;
	traits.fixed = e->fixed;
	traits.flags = e->flags;
	traits.linux_index = e->linux_index;
	traits.tagger = pack_string(p, e->tagger);
	traits.errata = pack_string(p, e->errata);
	traits.nmasks = (uint32_t)e->nmasks;
	traits.masks = pack_masks(p, e);
	memcpy(traits.msr, e->msr, sizeof(traits.msr));
	memcpy(traits.msr_code, e->msr_code, sizeof(traits.msr_code));

	detail.raw_high = (uint32_t)(e->raw >> 32);
	detail.extra_low = (uint32_t)e->extra;
	detail.extra_high = (uint32_t)(e->extra >> 32);
	detail.traits = PACK(p, traits);

	event.name = pack_string(p, e->name);
	event.description = pack_description(p, &e->description);
	event.raw_low = (uint32_t)e->raw;
	event.detail = PACK(p, detail);
	return PACK(p, event);
}

static void
pack_section(struct packer *p, const struct draft_section *s,
    struct image_section *out)
{
	struct image_alias	*aliases;
	uint32_t		*events;
	size_t			 i;

	events = xcalloc(s->head.nevents, sizeof(*events));
	for (i = 0; i < s->head.nevents; i++)
		events[i] = pack_event(p, &s->events[i]);
	aliases = xcalloc(s->naliases, sizeof(*aliases));
	for (i = 0; i < s->naliases; i++) {
		aliases[i].name = pack_string(p, s->aliases[i].name);
		aliases[i].text = pack_string(p, s->aliases[i].text);
	}
	out->name = pack_string(p, s->head.name);
	out->general = s->head.general;
	out->fixed = s->head.fixed;
	out->version = s->head.version;
	out->features = s->head.features;
	out->coretype = s->head.coretype;
	out->nevents = (uint32_t)s->head.nevents;
	out->events = pack_words(p, events, s->head.nevents * sizeof(*events));
	out->naliases = (uint32_t)s->naliases;
	out->aliases = pack_words(p, aliases, s->naliases * sizeof(*aliases));
	xfree(events);
	xfree(aliases);
}

/* EAX of CPUID leaf 1 on the table's first CPU. */
static uint32_t
signature(const struct draft *d)
{
	uint32_t	family, model, base;

	if (d->family > FAMILY_AMD || d->ncpus == 0)
		return 0;
	family = d->cpus[0].low[0];
	model = d->cpus[0].low[1];
	base = family < 15 ? family : 15;
	return ((family - base) & 0xff) << 20 | (model & 0xf0) << 12 |
	    base << 8 | (model & 0xf) << 4 | (d->cpus[0].low[2] & 0xf);
}

void
pack_table(struct packer *p, const struct draft *d, struct image_table *out)
{
	unsigned int	i;

	memset(out, 0, sizeof(*out));
	out->name = pack_string(p, d->name);
	out->title = pack_string(p, d->title);
	out->family = d->family;
	out->signature = signature(d);
	out->nsections = d->nsections;
	for (i = 0; i < d->nsections; i++)
		pack_section(p, &d->section[i], &out->section[i]);
}
