/* SPDX-License-Identifier: ISC */

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "table_word.h"

#define MAX_VERSION	255
#define MAX_LINUX_INDEX	63

const struct keyword draft_families[] = {
	{ "p5", FAMILY_P5 }, { "p6", FAMILY_P6 }, { "p4", FAMILY_P4 },
	{ "intel", FAMILY_INTEL }, { "amd", FAMILY_AMD },
	{ "power8", FAMILY_POWER8 }, { "power9", FAMILY_POWER9 },
	{ "power10", FAMILY_POWER10 }, { "arm", FAMILY_ARM }, { NULL, 0 }
};

const struct keyword draft_flags[] = {
	{ "sampled", TF_SAMPLED }, { "mesi", TF_MESI }, { "agent", TF_AGENT },
	{ "core", TF_CORE }, { "prefetch", TF_PREFETCH },
	{ "snoopresponse", TF_SNOOPRESPONSE }, { "snooptype", TF_SNOOPTYPE },
	{ "needs-mask", TF_NEEDS_MASK }, { "one-mask", TF_ONE_MASK },
	{ "alone", TF_ALONE }, { "shared", TF_SHARED }, { NULL, 0 }
};

const struct keyword draft_features[] = {
	{ "smt", PCTR_FEAT_SMT }, { "eq", PCTR_FEAT_EQ },
	{ "umask2", PCTR_FEAT_UMASK2 }, { NULL, 0 }
};

char *
word_next(char **line)
{
	char	*word = *line + strspn(*line, " ");

	*line = word + strcspn(word, " ");
	if (**line != '\0')
		*(*line)++ = '\0';
	*line += strspn(*line, " ");
	return *word == '\0' ? NULL : word;
}

/* Cut "key=value" in two; returns the value, or NULL if it has none. */
static char *
word_value(char *word)
{
	strsep(&word, "=");
	return word;
}

static int
unknown(const char *what, const char *word)
{
	return fail("unknown %s \"%.40s\"; see pctr-table(5)", what, word);
}

int
word_keyword(const struct keyword *k, const char *what, const char *word,
    uint32_t *value)
{
	for (; k->name != NULL; k++)
		if (table_namecmp(k->name, word) == 0) {
			*value = k->value;
			return 0;
		}
	return unknown(what, word);
}

int
word_name(const char *word)
{
	if (word == NULL || *word == '\0')
		return fail("a name is missing");
	if (!name_is_valid(word))
		return fail("bad name \"%.40s\": use up to %d letters, digits "
		    "and _-.:+=", word, TABLE_NAME_SIZE - 1);
	return 0;
}

static int
word_decimal(const char *word, uint32_t max, uint32_t *value)
{
	uint64_t	n;

	if (parse_uint(word, 10, max, &n) == -1)
		return fail("\"%.40s\" is not a decimal number up to %" PRIu32,
		    word, max);
	*value = (uint32_t)n;
	return 0;
}

int
word_hex(const char *word, uint64_t max, uint64_t *value)
{
	if (word == NULL)
		return fail("a code such as 0x3c must follow the name");
	/* Without its prefix, 10 could be meant either way. */
	if (strncasecmp(word, "0x", 2) != 0 ||
	    parse_uint(word, 16, max, value) == -1)
		return fail("\"%.40s\" is not a number from 0x0 to 0x%" PRIx64
		    ", with its 0x", word, max);
	return 0;
}

int
word_hex32(const char *word, uint32_t max, uint32_t *value)
{
	uint64_t	n;

	if (word_hex(word, max, &n) == -1)
		return -1;
	*value = (uint32_t)n;
	return 0;
}

/* A list of counters, as a bit for each. */
static int
word_counters(char *list, uint32_t *set)
{
	char		*last, *first;
	uint32_t	 low, high;

	*set = 0;
	if (strcasecmp(list, "none") == 0)
		return 0;
	while ((last = strsep(&list, ",")) != NULL) {
		first = strsep(&last, "-");
		if (word_decimal(first, PCTR_MAXCTR - 1, &low) == -1 ||
		    word_decimal(last != NULL ? last : first, PCTR_MAXCTR - 1,
		    &high) == -1)
			return fail("bad list of counters: %s", failure());
		if (low > high)
			return fail("bad list of counters: %s-%s runs "
			    "backwards", first, last);
		while (low <= high)
			*set |= UINT32_C(1) << low++;
	}
	return 0;
}

char *
draft_counters(uint32_t set, unsigned int base)
{
	char		*text = NULL;
	unsigned int	 low, high;

	for (low = 0; low < PCTR_MAXCTR; low = high + 1) {
		high = low;
		if ((set >> low & 1) == 0)
			continue;
		while (((uint64_t)set >> (high + 1) & 1) != 0)
			high++;
		text = text == NULL ? xasprintf("%u", base + low) :
		    xasprintf("%s,%u", text, base + low);
		if (high > low)
			text = xasprintf("%s-%u", text, base + high);
	}
	return text == NULL ? xstrdup("none") : text;
}

int
draft_cpu(struct draft_cpu *cpu, const char *text)
{
	char		*rest = xstrdup(text), *first, *last;
	uint64_t	 low, high;
	int		 base;

	*cpu = (struct draft_cpu){ .text = text };
	cpu->vendor = strsep(&rest, "-");
	base = strcasecmp(cpu->vendor, "power") == 0 ||
	    strcasecmp(cpu->vendor, "arm") == 0 ? 16 : 10;
	for (; (first = strsep(&rest, "-")) != NULL; base = 16) {
		if ((last = strstr(first, "..")) != NULL) {
			*last = '\0';
			last += 2;
		}
		if (cpu->nnumbers == IMAGE_NUMBERS ||
		    parse_uint(first, base, UINT16_MAX, &low) == -1 ||
		    parse_uint(last != NULL ? last : first, base, UINT16_MAX,
		    &high) == -1 || low > high)
			break;
		cpu->low[cpu->nnumbers] = (uint32_t)low;
		cpu->high[cpu->nnumbers++] = (uint32_t)high;
	}
	if (first != NULL || !name_is_valid(cpu->vendor))
		return fail("\"%.40s\" is not a CPU id like GenuineIntel-6-4E, "
		    "power-004d or arm-41-d0c", text);
	return 0;
}

static int
word_features(char *list, uint32_t *set)
{
	char		*word;
	uint32_t	 bit;

	for (*set = 0; (word = strsep(&list, ",")) != NULL; *set |= bit)
		if (word_keyword(draft_features, "feature", word, &bit) == -1)
			return -1;
	return 0;
}

static int
word_registers(char *list, struct draft_event *e)
{
	char	*code;
	size_t	 i;

	memset(e->msr, 0, sizeof(e->msr));
	memset(e->msr_code, 0, sizeof(e->msr_code));
	for (i = 0; (code = strsep(&list, ",")) != NULL; i++) {
		if (i == nitems(e->msr))
			return fail("more than %zu registers", i);
		if (word_hex32(strsep(&code, ":"), UINT32_MAX,
		    &e->msr[i]) == -1 || (code != NULL &&
		    word_hex32(code, UINT16_MAX, &e->msr_code[i]) == -1))
			return -1;
		if (e->msr[i] == 0)
			return fail("0x0 is not a second register");
	}
	return 0;
}

static int
word_text(const char *key, const char *value, const char **text)
{
	if (*value == '\0' || strlen(value) >= TABLE_TEXT_SIZE)
		return fail("%s= takes 1 to %d bytes, without blanks", key,
		    TABLE_TEXT_SIZE - 1);
	*text = value;
	return 0;
}

static int
section_attribute(struct table_section *s, const char *key, char *value)
{
	if (value == NULL)
		return unknown("attribute of a section", key);
	if (strcasecmp(key, "general") == 0)
		return word_decimal(value, PCTR_MAXCTR, &s->general);
	if (strcasecmp(key, "fixed") == 0)
		return word_counters(value, &s->fixed);
	if (strcasecmp(key, "version") == 0)
		return word_decimal(value, MAX_VERSION, &s->version);
	if (strcasecmp(key, "features") == 0)
		return word_features(value, &s->features);
	if (strcasecmp(key, "coretype") == 0)
		return word_hex32(value, UINT32_MAX, &s->coretype);
	return unknown("attribute of a section", key);
}

int
words_of_section(struct table_section *s, char *line)
{
	char	*word;

	while ((word = word_next(&line)) != NULL)
		if (section_attribute(s, word, word_value(word)) == -1)
			return -1;
	return 0;
}

static int
not_an_attribute(const char *word)
{
	return fail("unknown attribute \"%.40s\"; a description comes after "
	    "\" -- \"", word);
}

static int
event_attribute(struct draft_event *e, const char *key, char *value)
{
	uint32_t	flag;

	if (value == NULL) {
		if (word_keyword(draft_flags, "flag", key, &flag) == -1)
			return not_an_attribute(key);
		e->flags |= flag;
		return 0;
	}
	if (strcasecmp(key, "counters") == 0) {
		e->limited = true;
		return word_counters(value, &e->counters);
	}
	if (strcasecmp(key, "fixed") == 0)
		return word_counters(value, &e->fixed);
	if (strcasecmp(key, "msr") == 0)
		return word_registers(value, e);
	if (strcasecmp(key, "extra") == 0)
		return word_hex(value, UINT64_MAX, &e->extra);
	if (strcasecmp(key, "errata") == 0)
		return word_text(key, value, &e->errata);
	if (strcasecmp(key, "linux") == 0)
		return word_decimal(value, MAX_LINUX_INDEX, &e->linux_index);
	if (strcasecmp(key, "tagger") == 0)
		return word_text(key, value, &e->tagger);
	return not_an_attribute(key);
}

/* The next attribute, or NULL when only the description is left. */
static char *
next_attribute(char **line)
{
	char	*word = word_next(line);

	return word == NULL || strcmp(word, "--") == 0 ? NULL : word;
}

static int
description(const char *rest, const char **text)
{
	if (strlen(rest) >= TABLE_TEXT_SIZE)
		return fail("the description is longer than the limit of %d "
		    "bytes", TABLE_TEXT_SIZE - 1);
	if (*rest != '\0')
		*text = rest;
	return 0;
}

int
words_of_event(struct draft_event *e, char *line)
{
	char	*word;

	while ((word = next_attribute(&line)) != NULL)
		if (event_attribute(e, word, word_value(word)) == -1)
			return -1;
	return description(line, &e->description.text);
}

static int
mask_attribute(struct table_mask *m, const char *key, const char *value)
{
	if (value != NULL && strcasecmp(key, "field") == 0)
		return word_hex32(value, UINT16_MAX, &m->field);
	if (value != NULL && strcasecmp(key, "extra") == 0)
		return word_hex(value, UINT64_MAX, &m->extra);
	if (value != NULL && strcasecmp(key, "tagger") == 0)
		return word_text(key, value, &m->tagger);
	return not_an_attribute(key);
}

int
words_of_mask(struct table_mask *m, char *line)
{
	char	*word;

	while ((word = next_attribute(&line)) != NULL)
		if (mask_attribute(m, word, word_value(word)) == -1)
			return -1;
	return description(line, &m->description);
}
