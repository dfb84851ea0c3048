/* SPDX-License-Identifier: ISC */

/* From the members of a JSON event to its code and its limits. */

#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#include "import.h"

#define MSR_OFFCORE_RSP_0	0x1a6
#define MSR_OFFCORE_RSP_1	0x1a7
#define MSR_LOAD_LATENCY	0x3f6
#define INTEL_OFFCORE		0xb7
#define INTEL_ANY_THREAD	(UINT64_C(1) << 21)
#define INTEL_EQUAL		(UINT64_C(1) << 36)
#define INTEL_UMASK2		(UINT64_C(0xff) << 40)
#define INTEL_FIRST_FIXED	32	/* as some files number counters */
#define AMD_FLOPS		0x003	/* merges a pair of counters */
#define ARM_CPU_CYCLES		0x11

struct numbers {
	uint64_t	v[PCTR_MAXCTR];
	size_t		n;
};

/* A member's comma list; v[0] is 0 if there is no such member. */
static int
get_numbers(const struct json_object *o, const char *key, uint64_t max,
    struct numbers *out)
{
	const char	*value = json_get(o, key);
	char		*rest, *word;

	out->v[0] = out->n = 0;
	rest = value == NULL ? NULL : xstrdup(value);
	while ((word = strsep(&rest, ", ")) != NULL) {
		if (*word == '\0')
			continue;
		if (out->n == nitems(out->v) || parse_uint(word,
		    strncasecmp(word, "0x", 2) == 0 ? 16 : 10, max,
		    &out->v[out->n++]) == -1)
			return fail("%s cannot be \"%.40s\"", key, value);
	}
	return 0;
}

/* The selector's fields apart from the event and its mask. */
static int
add_modifiers(const struct json_object *o, struct draft_event *e)
{
	static const struct {
		const char	*key;
		unsigned int	 shift, max;
	} fields[] = {
		{ "EdgeDetect", 18, 1 }, { "AnyThread", 21, 1 },
		{ "Invert", 23, 1 }, { "CounterMask", 24, 0xff },
		{ "Equal", 36, 1 }, { "UMaskExt", 40, 0xff }
	};
	struct numbers	value;
	size_t		i;

	for (i = 0; i < nitems(fields); i++) {
		if (get_numbers(o, fields[i].key, fields[i].max, &value) == -1)
			return -1;
		e->raw |= value.v[0] << fields[i].shift;
	}
	return 0;
}

/*
 * The files give a fixed counter's event a mask that is no selector, but only
 * the counter's number plus one.  Those with no mask number counters from 1.
 */
static int
convert_fixed(struct draft_event *e, uint64_t counter, uint64_t umask,
    bool from_one)
{
	/* Linux's codes.  With an event of 0, they suit no general counter. */
	static const uint16_t codes[] = {
		0x00c0, 0x003c, 0x0300, 0x0400, 0x0073, 0x019c, 0x02c2
	};

	if (umask != 0)
		counter = umask - 1;
	else if (from_one && counter > 0)
		counter--;
	if (counter >= PCTR_MAXCTR / 2)
		return fail("there is no such fixed counter");
	e->fixed = UINT32_C(1) << counter;
	e->raw &= INTEL_ANY_THREAD;
	if (counter < nitems(codes) && strcasestr(e->name, "PREC_DIST") == NULL)
		e->raw |= codes[counter];
	else
		e->raw |= (counter + 1) << 8;
	e->limited = (e->raw & 0xff) == 0;
	return 0;
}

static int
intel_counters(const struct json_object *o, uint64_t umask,
    struct draft_event *e)
{
	static const char	 fixed[] = "Fixed counter ";
	const char		*text = json_get(o, "Counter");
	struct numbers		 list;
	size_t			 i;

	if (text != NULL && strncasecmp(text, fixed, strlen(fixed)) == 0) {
		if (parse_uint(text + strlen(fixed), 10, PCTR_MAXCTR,
		    &list.v[0]) == -1)
			return fail("Counter cannot be \"%.40s\"", text);
		return convert_fixed(e, list.v[0], umask, true);
	}
	if (get_numbers(o, "Counter", 2 * PCTR_MAXCTR - 1, &list) == -1)
		return -1;
	for (i = 0; i < list.n; i++) {
		if (list.v[i] >= INTEL_FIRST_FIXED)
			return convert_fixed(e, list.v[i] - INTEL_FIRST_FIXED,
			    umask, false);
		e->counters |= UINT32_C(1) << list.v[i];
		e->limited = true;
	}
	if ((e->raw & 0xff) == 0)
		return fail("it has no EventCode");
	return 0;
}

/*
 * Each register has its own code.  The files list the events or the masks, or
 * else leave it understood that the mask's bit moves up with the register.
 */
static int
intel_registers(const struct json_object *o, const struct numbers *code,
    const struct numbers *umask, struct draft_event *e)
{
	struct numbers	msr, value;
	uint64_t	mask;
	size_t		i;

	if (get_numbers(o, "MSRIndex", UINT32_MAX, &msr) == -1 ||
	    get_numbers(o, "MSRValue", UINT64_MAX, &value) == -1)
		return -1;
	if (msr.v[0] == 0 && code->v[0] == INTEL_OFFCORE &&
	    strncasecmp(e->name, "OFFCORE_RESPONSE", 16) == 0)
		msr = (struct numbers){
		    { MSR_OFFCORE_RSP_0, MSR_OFFCORE_RSP_1 }, 2 };
	if (msr.v[0] == 0)
		return 0;
	if (msr.n > nitems(e->msr))
		return fail("MSRIndex lists too many registers");
	for (i = 0; i < msr.n; i++) {
		if (i < umask->n && umask->n > 1)
			mask = umask->v[i];
		else if (code->n > 1)
			mask = umask->v[0];
		else if (msr.v[i] == MSR_OFFCORE_RSP_1 &&
		    code->v[0] == INTEL_OFFCORE)
			mask = 0x02;
		else
			mask = umask->v[0] << i;
		e->msr[i] = (uint32_t)msr.v[i];
		e->msr_code[i] = (uint32_t)((mask & 0xff) << 8 |
		    code->v[i < code->n ? i : 0]);
	}
	e->raw = (e->raw & ~UINT64_C(0xffff)) | e->msr_code[0];
	e->extra = value.v[0];
	if (e->msr[0] == MSR_LOAD_LATENCY)
		e->flags |= TF_SAMPLED;
	return 0;
}

static int
convert_intel(const struct json_object *o, struct draft_event *e)
{
	struct numbers	code, umask, alone;

	if (get_numbers(o, "EventCode", 0xff, &code) == -1 ||
	    get_numbers(o, "UMask", 0xffff, &umask) == -1 ||
	    get_numbers(o, "TakenAlone", 1, &alone) == -1)
		return -1;
	/* perf's files put UMaskExt in the upper byte of UMask. */
	e->raw = code.v[0] | (umask.v[0] & 0xff) << 8 | umask.v[0] >> 8 << 40;
	if (alone.v[0] != 0)
		e->flags |= TF_ALONE;
	if (add_modifiers(o, e) == -1 ||
	    intel_registers(o, &code, &umask, e) == -1)
		return -1;
	return intel_counters(o, umask.v[0], e);
}

static int
convert_amd(const struct json_object *o, struct draft_event *e)
{
	struct numbers	code, umask;

	if (get_numbers(o, "EventCode", 0xfff, &code) == -1 ||
	    get_numbers(o, "UMask", 0xff, &umask) == -1)
		return -1;
	e->raw = (code.v[0] & 0xff) | umask.v[0] << 8 | code.v[0] >> 8 << 32;
	if (code.v[0] == AMD_FLOPS) {
		e->counters = 0x15;
		e->limited = true;
	}
	return add_modifiers(o, e);
}

static int
convert_power(const struct json_object *o, struct draft_event *e)
{
	struct numbers	code;
	unsigned int	pmc;

	if (get_numbers(o, "EventCode", UINT64_MAX, &code) == -1)
		return -1;
	e->raw = code.v[0];
	if ((pmc = e->raw >> 16 & 0xf) > 6)
		return fail("there is no PMC%u", pmc);
	/* PMC5 and PMC6 count only their own events. */
	e->counters = pmc == 0 ? 0xf : UINT32_C(1) << (pmc - 1);
	e->limited = true;
	return 0;
}

static int
convert_arm(const struct json_object *o, struct draft_event *e)
{
	struct numbers	code;

	if (get_numbers(o, "EventCode", UINT16_MAX, &code) == -1)
		return -1;
	e->raw = code.v[0];
	e->fixed = e->raw == ARM_CPU_CYCLES;
	return 0;
}

/*
 * These count the work of a sampling unit, and stay at zero while it is off.
 * The files' "PEBS" member is no guide: most precise events count without it.
 */
static bool
needs_sampling(const char *name)
{
	static const char *const patterns[] = {
		"MEM_TRANS_RETIRED.PRECISE_STORE",
		"MEM_TRANS_RETIRED.STORE_SAMPLE", "*LBR_INSERTS*",
		"*_IBS_OPS*", "*_IBS_EVENTS*", "SAMPLE_*", "BRB_FILTRATE"
	};
	size_t	i;

	for (i = 0; i < nitems(patterns); i++)
		if (fnmatch(patterns[i], name, FNM_CASEFOLD) == 0)
			return true;
	return false;
}

/* The words that could be ids: they have a letter first and a digit. */
static const char *
errata_ids(const char *text)
{
	char	*rest, *word, *ids = NULL;

	rest = text == NULL ? NULL : xstrndup(text, TABLE_TEXT_SIZE - 1);
	while ((word = strsep(&rest, ",; ")) != NULL)
		if (name_is_valid(word) &&
		    fnmatch("[A-Za-z]*[0-9]*", word, 0) == 0)
			ids = ids == NULL ? word :
			    xasprintf("%s,%s", ids, word);
	return ids;
}

/* As much as fits, up to the end of a word. */
static const char *
brief(const char *text)
{
	size_t	length;

	if (text == NULL)
		return NULL;
	text += strspn(text, " ");
	if ((length = strlen(text)) >= TABLE_TEXT_SIZE)
		for (length = TABLE_TEXT_SIZE - 1; length > 0; length--)
			if (text[length] == ' ')
				break;
	return length == 0 ? NULL : xstrndup(text, length);
}

int
convert_event(enum family family, const struct json_object *o,
    const struct json_object *standard, struct draft_event *e)
{
	const char	*text;

	*e = (struct draft_event){ .name = json_get(standard, "EventName") };
	if (!name_is_valid(e->name))
		return fail("a name has up to %d letters, digits and _-.:+=",
		    TABLE_NAME_SIZE - 1);
	if ((text = json_get(o, "BriefDescription")) == NULL)
		text = json_get(standard, "BriefDescription");
	e->description.text = brief(text);
	e->errata = errata_ids(json_get(o, "Errata"));
	if (needs_sampling(e->name))
		e->flags |= TF_SAMPLED;
	if (family == FAMILY_INTEL)
		return convert_intel(standard, e);
	if (json_get(standard, "EventCode") == NULL)
		return fail("it has no EventCode");
	if (family == FAMILY_AMD)
		return convert_amd(standard, e);
	if (family == FAMILY_ARM)
		return convert_arm(standard, e);
	return convert_power(standard, e);
}

/* The least that the events call for. */
static void
size_intel(struct table_section *s, const struct draft_event *events)
{
	size_t	i;

	s->general = 0;
	for (i = 0; i < s->nevents; i++) {
		while ((uint64_t)events[i].counters >> s->general != 0)
			s->general++;
		s->fixed |= events[i].fixed;
		if ((events[i].raw & INTEL_EQUAL) != 0)
			s->features |= PCTR_FEAT_EQ;
		if ((events[i].raw & INTEL_UMASK2) != 0)
			s->features |= PCTR_FEAT_UMASK2;
	}
	if (s->general == 0)
		s->general = 4;
	s->fixed |= 0x7;
	s->version = s->features != 0 ? 6 : s->general > 4 ? 5 : 3;
	if (strcmp(s->name, "cpu") != 0)
		s->coretype = strcmp(s->name, "cpu_core") == 0 ? 0x40000000 :
		    0x20000000;
}

void
size_section(enum family family, struct draft_section *s)
{
	s->head.general = 6;
	if (family == FAMILY_INTEL)
		size_intel(&s->head, s->events);
	else if (family == FAMILY_AMD)
		s->head.version = 1;
	else if (family == FAMILY_ARM)
		s->head.fixed = 0x1;
}
