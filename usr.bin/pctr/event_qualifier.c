/* SPDX-License-Identifier: ISC */

/* The words that follow the name of a hardware event. */

#include <ctype.h>
#include <string.h>

#include "event_private.h"

#define BITS(low, high)	((BIT((high) - (low) + 1) - 1) << (low))
#define POWER8_9	(FAMILY(POWER8) | FAMILY(POWER9))
#define POWER9_10	(FAMILY(POWER9) | FAMILY(POWER10))

/* Fields of a code, under the names of perf, libpfm4 and FreeBSD. */
static const struct field {
	const char	*keys;
	unsigned int	 families;
	uint64_t	 bits;
	uint64_t	 also;		/* set too, unless the value is 0 */
} fields[] = {
	{ "event", FAMILY(P6) | FAMILY(INTEL), 0xff, 0 },
	{ "event", FAMILY(AMD), SEL_AMD_EVENT, 0 },
	{ "cmask c count threshold", FAMILIES_SELECTOR, SEL_CMASK, 0 },
	{ "inv i", FAMILIES_SELECTOR, PCTR_I, 0 },
	{ "edge e", FAMILIES_SELECTOR, PCTR_E, 0 },
	{ "any anythread t", FAMILY(INTEL), SEL_ANYTHREAD, 0 },
	{ "in_tx intx", FAMILY(INTEL), SEL_IN_TX, 0 },
	{ "in_tx_cp intxcp", FAMILY(INTEL), SEL_IN_TX_CP, 0 },
	{ "eq", FAMILY(INTEL), SEL_EQ, 0 },
	{ "pc", FAMILIES_SELECTOR, SEL_PIN, 0 },

	{ "event", FAMILY(P5), 0x3f, 0 },
	{ "clocks", FAMILY(P5), P5CTR_C, 0 },

	/* Not cmask: this one tests for more than the value. */
	{ "threshold thr", FAMILY(P4), P4_THRESHOLD, P4_COMPARE },
	{ "complement cmpl inv i", FAMILY(P4), P4_COMPLEMENT, P4_COMPARE },
	{ "edge e", FAMILY(P4), P4_EDGE, P4_COMPARE },
	{ "tag", FAMILY(P4), P4_TAG, P4_TAG_ENABLE },
	{ "tag0", FAMILY(P4), BIT(37), P4_TAG_ENABLE },
	{ "tag1", FAMILY(P4), BIT(38), P4_TAG_ENABLE },
	{ "tag2", FAMILY(P4), BIT(39), P4_TAG_ENABLE },
	{ "tag3", FAMILY(P4), BIT(40), P4_TAG_ENABLE },

	{ "event", FAMILY(POWER8), BITS(0, 49), 0 },
	{ "event", FAMILY(POWER9), BITS(0, 51), 0 },
	{ "event", FAMILY(POWER10), BITS(0, 59), 0 },
	{ "pmcxsel", FAMILIES_POWER, BITS(0, 7), 0 },
	{ "mark", FAMILIES_POWER, BIT(8), 0 },
	{ "radix_scope", FAMILY(POWER10), BIT(9), 0 },
	{ "combine", FAMILY(POWER8), BIT(11), 0 },
	{ "combine", POWER9_10, BITS(10, 11), 0 },
	{ "unit", FAMILIES_POWER, BITS(12, 15), 0 },
	{ "pmc", FAMILIES_POWER, BITS(16, 19), 0 },
	{ "cache_sel", POWER8_9, BITS(20, 23), 0 },
	{ "cache_sel", FAMILY(POWER10), BITS(20, 21), 0 },
	{ "sample_mode", FAMILIES_POWER, BITS(24, 28), 0 },
	{ "thresh_sel", FAMILIES_POWER, BITS(29, 31), 0 },
	{ "thresh_stop", FAMILIES_POWER, BITS(32, 35), 0 },
	{ "thresh_start", FAMILIES_POWER, BITS(36, 39), 0 },
	{ "thresh_cmp", POWER8_9, BITS(40, 49), 0 },

	{ "event", FAMILY(ARM), 0xffff, 0 },
};

bool
qualifier_known(const char *word)
{
	size_t	i;

	for (i = 0; i < nitems(fields); i++)
		if (word_value(word, fields[i].keys) != NULL &&
		    strcasecmp(word, "any") != 0)
			return true;
	return strchr(word, '=') != NULL;
}

/* Whether the text after a comma goes on with the event before it. */
bool
qualifier_after_comma(const char *s)
{
	char	word[16];
	size_t	n;

	s += strspn(s, " ");
	if (s[n = strcspn(s, ",:/={} ")] == '=')
		return n > 0;
	snprintf(word, sizeof(word), "%.*s", (int)(n < 15 ? n : 15), s);
	return s[n] != '/' && word_in(word, "edge inv os usr any anythread "
	    "complement cascade precise clocks", ' ');
}

static int
set_field(struct code *c, const char *word, uint64_t bits, uint64_t value)
{
	uint64_t	raw = field_set(c->raw, bits, value);

	if (c->generic != NULL)
		return fail("Linux's generic event takes no %.*s; "
		    "name the CPU's own", (int)strcspn(word, "="), word);
	if ((raw ^ c->raw) & c->said)
		return fail("%.64s contradicts an earlier qualifier", word);
	c->raw = raw;
	c->said |= bits;
	return 0;
}

static int
apply_field(struct code *c, const char *word)
{
	const struct field	*f;
	uint64_t		 value, max;
	bool			 elsewhere = false;

	for (f = fields; f < fields + nitems(fields); f++) {
		if (word_value(word, f->keys) == NULL)
			continue;
		elsewhere = true;
		if (!family_is(c->ct, f->families))
			continue;
		max = field_get(f->bits, f->bits);
		if (max > 1 && strchr(word, '=') == NULL)
			return fail("%s needs a value, as in %s=1", word, word);
		if (word_number(word, max, &value) == -1 ||
		    set_field(c, word, f->bits, value) == -1)
			return -1;
		c->raw |= value != 0 ? f->also : 0;
		c->bare_edge |= value != 0 && word_value(word, "e") != NULL;
		return 0;
	}
	if (elsewhere && !c->ct->in_perf)
		return fail("this CPU has no %.*s qualifier",
		    (int)strcspn(word, "="), word);
	return ABSENT;
}

static int
set_extra(struct code *c, const char *word, uint64_t bits)
{
	uint64_t	value;

	if (word_number(word, field_get(bits, bits), &value) == -1)
		return -1;
	if (c->generic != NULL)
		return fail("Linux's generic event takes no second register");
	c->extra = field_set(c->extra, bits, value);
	c->extra_said = true;
	return 0;
}

static int
apply_p4(struct code *c, const char *word)
{
	static const char *const	 threads[] = {
		"none", "single", "both", "any"
	};
	const char			*value;
	size_t				 i;

	if ((value = word_value(word, "tagger")) != NULL) {
		if (c->ntaggers == nitems(c->tagger))
			return fail("it has too many taggers");
		c->tagger[c->ntaggers++] = value;
		return 0;
	}
	if ((value = word_value(word, "active")) == NULL)
		return ABSENT;
	for (i = 0; i < nitems(threads); i++)
		if (strcasecmp(value, threads[i]) == 0)
			return set_field(c, word, P4_ACTIVE, i);
	return fail("active= takes none, single, both or any");
}

/* Whole registers, and fields outside the code. */
static int
apply_register(struct code *c, const char *word)
{
	const struct layout	*l = layout_of(c->ct);
	uint64_t		 value;

	if (word_value(word, "config") != NULL) {
		if (word_number(word, UINT64_MAX, &value) == -1)
			return -1;
		if (family_is(c->ct, FAMILY(P4)))
			return p4_from_perf(c, value);
		value &= ~(l->user | l->kernel | l->ignored);
		if (c->named || c->generic != NULL)
			return fail("give a name or config=, not both");
		/* perf adds the other terms to it, before or after. */
		c->raw |= value;
		return 0;
	}
	if (word_value(word, "config1 extra") != NULL ||
	    (word_value(word, "offcore_rsp frontend") != NULL &&
	    family_is(c->ct, FAMILY(INTEL))))
		return set_extra(c, word, UINT64_MAX);
	if (word_in(word, "config2=0 config3=0", ' '))
		return 0;
	if (word_value(word, "fe_thres") != NULL && c->named &&
	    c->entry.msr[0] == 0x3f7)
		return set_extra(c, word, BITS(8, 19));
	if (word_value(word, "thresh_cmp") != NULL &&
	    family_is(c->ct, FAMILY(POWER10)))
		return set_extra(c, word, BITS(0, 17));
	if (word_value(word, "counter") != NULL &&
	    family_is(c->ct, FAMILY(P5))) {
		if (word_number(word, 1, &value) == -1)
			return -1;
		c->unit = 1U << value;
		return 0;
	}
	return family_is(c->ct, FAMILY(P4)) ? apply_p4(c, word) : ABSENT;
}

/* Any other term that Linux describes for this PMU. */
static int
apply_sysfs(struct code *c, const char *word)
{
	struct part	p = { .config = c->raw, .config1 = c->extra,
			    .config2 = c->config2, .config3 = c->config3 };
	int		rc;

	if (!c->ct->in_perf || c->generic != NULL ||
	    family_is(c->ct, FAMILY(P4)))
		return ABSENT;
	if ((rc = sysfs_term(c->ct->name, word, &p)) != 0)
		return rc;
	c->raw = p.config;
	c->extra = p.config1;
	c->config2 = p.config2;
	c->config3 = p.config3;
	return 0;
}

/* In L2_LINES_IN:E:S, the S is a second mask, though it could be a modifier. */
static int
refuse_second_mask(const struct code *c, const char *word)
{
	const char		*name = c->entry.name;
	struct table_event	 e;
	int			 stem = (int)strcspn(name, ".");

	if (!c->named || name[stem] != '.' || !table_find(c->ct->table,
	    c->ct->section, xasprintf("%.*s.%s", stem, name, word), &e) ||
	    e.index == c->entry.index)
		return ABSENT;
	return fail("%s and %s are two events; name both, or give the sum of "
	    "their masks as a number", name, e.name);
}

static int
apply_word(struct code *c, const char *word)
{
	const char	*why;
	bool		 may_be_field = strcasecmp(word, "any") != 0;
	int		 rc;

	if ((rc = mask_by_name(c, word)) != ABSENT ||
	    (rc = refuse_second_mask(c, word)) != ABSENT)
		return rc;
	if (mask_is_qualifier(word) && c->ct->table != NULL)
		return mask_qualifier(c, word);
	if (may_be_field && ((rc = apply_register(c, word)) != ABSENT ||
	    (rc = apply_field(c, word)) != ABSENT))
		return rc;
	if ((why = word_refusal(word)) != NULL)
		return fail("%.64s %s", word, why);
	if ((rc = modifier_apply(&c->mods, word)) != ABSENT ||
	    (may_be_field && (rc = apply_sysfs(c, word)) != ABSENT))
		return rc;
	return absent("%.64s is not a mask or qualifier of %s; see "
	    "pctr-events(7)", word, c->named ? c->entry.name : "this event");
}

static int
apply_mask_number(struct code *c, const char *word)
{
	const struct table_event	*e = &c->entry;
	uint64_t			 value, bits = layout_of(c->ct)->umask;
	uint32_t			 listed;

	if (parse_uint(word, 0, UINT64_MAX, &value) == -1)
		return fail("%.64s is no number; hex starts with 0x", word);
	/* oprofile gives a mask of 0 to the events that take none. */
	if (value == 0 && (bits == 0 || c->has_mask || c->generic != NULL))
		return 0;
	if (c->named && e->nmasks > 0 && value <= field_get(bits, bits)) {
		if (value & ~(uint64_t)(listed = mask_variable_bits(c->ct, e)))
			return fail("%s has masks only in the bits %#x; umask= "
			    "sets any", e->name, listed);
		if (value == 0 && (e->raw & bits) != 0 &&
		    (e->flags & TF_ONE_MASK) == 0)
			return fail("with a mask of 0 it would count nothing");
	}
	return mask_by_number(c, value, UINT32_MAX);
}

/* oprofile's [count:]mask:kernel:user.  The flag: a word gave the mask. */
static int
apply_numbers(struct code *c, const struct words *numbers, bool has_mask)
{
	const char *const	*v = numbers->v;
	uint64_t		 value;
	size_t			 i, n = numbers->n;
	bool			 hex = strncasecmp(*v, "0x", 2) == 0;

	/* The count is a sampling period. */
	if (n == 4 || (n == 3 && has_mask && !hex)) {
		if (parse_uint(*v, 0, UINT64_MAX, &value) == -1)
			return fail("%.64s is no number", *v);
		v++;
		n--;
	}
	if (n >= 3 || !has_mask || hex) {
		if (apply_mask_number(c, *v++) == -1)
			return -1;
		n--;
	}
	for (i = 0; i < n; i++) {
		if (n > 2 || parse_uint(v[i], 10, 1, &value) == -1)
			return fail("after the mask come kernel and user, each "
			    "0 or 1");
		if (value == 0)
			c->mods.off |= i == 0 ? MODE_KERNEL : MODE_USER;
	}
	return 0;
}

int
qualifiers_apply(struct code *c, const struct words *w, size_t first)
{
	struct words	 numbers = { .n = 0 };
	const char	*word;
	int		 rc;
	bool		 has_mask = first > 1 && !w->dotted;

	for (; first < w->n; first++) {
		word = w->v[first];
		if (!isdigit((unsigned char)*word))
			rc = apply_word(c, word);
		else if ((rc = mask_by_name(c, word)) == ABSENT)
			rc = words_add(&numbers, word);
		if (rc != 0)
			return rc;
	}
	return numbers.n == 0 ? 0 :
	    apply_numbers(c, &numbers, has_mask || c->mask_said != 0);
}
