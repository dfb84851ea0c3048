/* SPDX-License-Identifier: ISC */

/* What the event*.c, plan*.c and list*.c files share among themselves. */

#ifndef EVENT_PRIVATE_H
#define EVENT_PRIVATE_H

#include "event.h"
#include "machine.h"

/*
 * Beside 0 and -1: the text names nothing of the kind that was tried, so
 * another kind or another core type may have it.  failure() says why.
 */
#define ABSENT		1
#define absent(...)	(set_failure(__VA_ARGS__), ABSENT)

#define BIT(n)		(UINT64_C(1) << (n))
#define MODE_BOTH	(MODE_USER | MODE_KERNEL)

/* Selector bits that the driver's interface has no name for. */
#define SEL_UMASK	UINT64_C(0xff00)
#define SEL_PIN		BIT(19)
#define SEL_INTERRUPT	BIT(20)
#define SEL_ANYTHREAD	BIT(21)
#define SEL_CMASK	UINT64_C(0xff000000)
#define SEL_IN_TX	BIT(32)
#define SEL_IN_TX_CP	BIT(33)
#define SEL_EQ		BIT(36)
#define SEL_UMASK2	(UINT64_C(0xff) << 40)
#define SEL_AMD_EVENT	UINT64_C(0xf000000ff)
#define SEL_FILTERS	(SEL_CMASK | PCTR_I | PCTR_E)
#define FIXED_ANYTHREAD	0x4U

/* Linux's codes for what Intel counts without a selector. */
#define CODE_PRECISE	0x100U
#define CODE_SLOTS	0x400U
#define CODE_METRICS	0x8000U		/* and seven more masks */

/* A Pentium 4's ESCR << 32 | CCCR. */
#define P4_EVENT	(UINT64_C(0x3f) << 57)
#define P4_MASK		(UINT64_C(0xffff) << 41)
#define P4_TAG		(UINT64_C(0xf) << 37)
#define P4_TAG_ENABLE	BIT(36)
#define P4_KERNEL	BIT(35)
#define P4_USER		BIT(34)
#define P4_EDGE		BIT(24)
#define P4_THRESHOLD	UINT64_C(0xf00000)
#define P4_COMPLEMENT	BIT(19)
#define P4_COMPARE	BIT(18)
#define P4_ACTIVE	UINT64_C(0x30000)
#define P4_ESCR_SELECT	UINT64_C(0xe000)
#define P4_ENABLE	BIT(12)
#define P4_METRIC	UINT64_C(0x3f)	/* only in Linux's encoding */

#define WORDS_MAX	64

/* An event's text, cut at its colons, commas and dots. */
struct words {
	const char	*v[WORDS_MAX];
	size_t		 n;
	bool		 dotted;	/* a dot follows the first */
};

/* What may be said of any kind of event. */
struct modifiers {
	unsigned int	 on, off;	/* modes asked for, and ruled out */
	unsigned int	 flags;
	const char	*label;		/* name= */
};

/* An event of one core type, while its qualifiers are applied. */
struct code {
	const struct coretype	*ct;
	struct table_event	 entry;		/* if named */
	bool			 named;
	bool			 guessed;	/* from a code, not a name */
	bool			 aux;
	uint32_t		 unit;		/* if its counters decide it */
	bool			 has_mask;	/* the name has chosen one */
	bool			 fixed_first;
	const struct portable	*generic;	/* Linux must pick the code */
	uint64_t		 raw, extra;	/* as in a table */
	uint64_t		 config2, config3;
	uint64_t		 said;		/* bits that qualifiers set */
	uint32_t		 mask_said;	/* and those of the unit mask */
	bool			 extra_said;
	bool			 bare_edge;	/* a lone :e was given */
	unsigned int		 selector_mode;	/* from a whole selector */
	const char		*tagger[PCTR_MAXSEL - 1];
	size_t			 ntaggers;
	double			 scale;
	struct modifiers	 mods;
};

/* Where each family keeps what.  A field is the mask of its bits. */
struct layout {
	uint64_t	select, umask, user, kernel;
	uint64_t	ignored;	/* whoever programs it decides these */
	uint64_t	valid;
};

struct portable {
	const char	*name, *synonyms;
	int		 type;		/* -1: Linux has no such event */
	uint64_t	 config;
	const char	*description;
};

enum kernel_kind { KERNEL_COUNT, KERNEL_CLOCK, KERNEL_SCHED, KERNEL_TOOL };

struct kernel_event {
	const char	*name, *synonym;
	enum kernel_kind kind;
	uint64_t	 config;
	const char	*description;
};

/* event.c */
bool	 names_core_pmu(const char *);
struct part	*event_add_part(struct event *);

/* event_words.c */
int	 words_add(struct words *, const char *);
int	 words_split(struct words *, const char *);
const char *word_value(const char *, const char *);
bool	 word_in(const char *, const char *, char);
int	 word_number(const char *, uint64_t, uint64_t *);
const char *word_refusal(const char *);
int	 modifier_apply(struct modifiers *, const char *);
int	 modifiers_apply(struct modifiers *, const struct words *, size_t);
uint64_t field_get(uint64_t, uint64_t);
uint64_t field_set(uint64_t, uint64_t, uint64_t);

/* event_names.c; the lists end with a NULL name. */
extern const struct portable		portables[];
extern const struct kernel_event	kernel_events[];
extern const char *const		metric_names[8];
const struct portable	*portable_find(const char *);
int	 portable_cache(const char *, const struct portable **);
int	 name_unknown(const char *);

/* event_kernel.c */
int	 kernel_parse(struct event *, struct modifiers *, const struct words *);
int	 tracepoints_find(const struct words *, char ***, size_t *);
int	 tracepoint_parse(struct event *, const char *);
int	 kernel_finish(struct event *, bool);
char	*kernel_canonical(const struct event *);

/* event_sysfs.c */
size_t	 sysfs_names(const char *, char ***);
char	*box_stem(const char *);
bool	 pmu_matches(const char *, const char *);
size_t	 sysfs_pmus(const char *, char ***);
bool	 sysfs_is_event(const char *);
int	 sysfs_term(const char *, const char *, struct part *);
int	 sysfs_event(const char *, const char *, struct event *,
    struct words *);
char	*sysfs_name_of(const char *, const struct part *);
int	 sysfs_parse(struct event *, struct modifiers *, const char *,
	    const struct words *);

/* event_core.c */
int	 code_resolve(struct code *, const struct words *, int);
int	 code_from_text(struct code *, const char *, int);
bool	 core_pmu_is(const struct coretype *, const char *);
int	 core_parse(struct event *, struct modifiers *, const char *,
	    const struct words *);

/* event_libpfm.c */
int	 libpfm_prefix(const char *, const char **);
void	 libpfm_offcore(const struct code *, struct words *);

/* event_qualifier.c */
bool	 qualifier_known(const char *);
bool	 qualifier_after_comma(const char *);
int	 qualifiers_apply(struct code *, const struct words *, size_t);

/* event_mask.c */
uint32_t mask_variable_bits(const struct coretype *,
    const struct table_event *);
int	 mask_by_name(struct code *, const char *);
int	 mask_by_number(struct code *, uint64_t, uint32_t);
int	 mask_by_keywords(struct code *, const char *);
int	 mask_qualifier(struct code *, const char *);
bool	 mask_is_qualifier(const char *);

/* event_code.c */
const struct layout *layout_of(const struct coretype *);
bool	 family_is(const struct coretype *, unsigned int);
#define FAMILY(f)	(1U << FAMILY_##f)
#define FAMILIES_SELECTOR (FAMILY(P6) | FAMILY(INTEL) | FAMILY(AMD))
#define FAMILIES_X86	(FAMILIES_SELECTOR | FAMILY(P5) | FAMILY(P4))
#define FAMILIES_POWER	(FAMILY(POWER8) | FAMILY(POWER9) | FAMILY(POWER10))
uint32_t general_counters(const struct coretype *);
uint64_t fixed_code(const struct coretype *, unsigned int);
/* How much of a code the table knows. */
enum match {
	MATCH_NONE,
	MATCH_SELECT,		/* the event select */
	MATCH_CODE,		/* and the mask, but it means something else */
	MATCH_MASKS,		/* the entry, with others of its masks */
	MATCH_BASE,		/* the entry, with a threshold or the like */
	MATCH_EXACT
};

enum match code_identify(const struct code *, struct table_event *);
uint32_t select_counters(const struct code *);
char	*counters_format(uint32_t);

/* event_part.c */
int	 code_add_parts(struct event *, struct code *);
struct pctr_sel part_sel(const struct part *, unsigned int, unsigned int,
	    unsigned int);
struct pctr_sel sel_for_rules(const struct coretype *, struct pctr_sel);

/* event_p4.c */
extern const uint32_t	p4_units[4];	/* the counters of each */
int	 p4_find_unit(struct code *);
int	 p4_from_perf(struct code *, uint64_t);
uint64_t p4_for_perf(uint64_t, uint64_t, unsigned int);
int	 p4_add_taggers(struct event *, const struct code *);

/* plan_power.c */
int	 power_check(const struct coretype *, uint64_t, uint64_t);
uint32_t power_counters(uint64_t);
uint64_t power_alternative(const struct coretype *, uint64_t);
bool	 power_follows_pmc4(const struct coretype *, uint64_t);
const char *power_clash(const struct coretype *, const struct pctr_sel *,
	    const struct pctr_sel *);
int	 power_complete_group(struct event *, size_t);

/* plan_fit.c: the parts that count at once on one core type. */
struct seat {
	const struct event	*event;
	struct part		*part;
	bool			 taken;		/* it keeps its sel */
	bool			 watchdog;
};

/* FIT_CONFLICT is FIT_NO, found only by a search through the counters. */
enum fit { FIT_YES, FIT_NO, FIT_CONFLICT };

enum fit seats_fit(const struct coretype *, const struct seat *, size_t, bool);
int	 seats_explain(const struct coretype *, const struct seat *, size_t);

#endif /* EVENT_PRIVATE_H */
