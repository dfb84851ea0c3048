/* SPDX-License-Identifier: ISC */

/*
 * The checks run on two machines: in a guest, through /dev/pctr, and on the
 * host, with the core and the PMU model linked in.  A failure ends the program.
 */

#ifndef CHECK_H
#define CHECK_H

#include <stddef.h>

#include <dev/pctr/pctr.h>

#include "../model/model.h"

#define NITEMS(a)	(sizeof(a) / sizeof((a)[0]))
#define BIT(n)		((uint64_t)1 << (n))
#define EVERY		(~(uint64_t)0)
#define ADDRESS(p)	((uint64_t)(uintptr_t)(p))

#define MAXCPU		8
#define MAXEVENT	16

#define SOUND		(PCTR_SELECTED | PCTR_COUNTED)

#define EXPECT(want, got) \
	expect(__FILE__, __LINE__, #got, (uint64_t)(want), (uint64_t)(got))

struct check {
	const char	*name;
	void		(*run)(void);
};

/* Each list ends with a NULL name. */
extern const struct check count_checks[], guard_checks[], fuzz_checks[];
extern const struct check machine_checks[];

/* machine_host.c or machine_guest.c */
void		machine_start(void);
void		machine_finish(void);
int		request(unsigned long, void *);		/* 0 or an errno */
void		set_rights(int writable, int privileged);
void		model_do(const char *);
void		model_show(int, char *);	/* MODEL_REGS and so on */
void		set_online(unsigned int, int);
void		suspend(void);
void		await_poll(void);
void		pass_time(unsigned int ms);
uint64_t	milliseconds(void);

/* An event that the personality can count beside all its others. */
struct event {
	const char	*personalities;
	const char	*code;		/* what the model is to inject */
	const char	*modes;		/* those counted: "u", "k" or "uk" */
	struct pctr_sel	sel[2];
	int		once;		/* CPUs 2n and 2n + 1 share the count */
};

/* events.c */
extern const struct event *events[MAXEVENT];
extern unsigned int nevents;
void		events_find(void);

/* check.c */
extern const char *personality;
extern struct pctr_info info;
extern unsigned int ncpus;
extern char	*hole;		/* an unmapped page, after a mapped one */

void		expect(const char *, int, const char *, uint64_t, uint64_t);
int		is(const char *);
void		pmu(const char *, ...) __attribute__((format(printf, 1, 2)));
uint64_t	pmu_stat(const char *);
uint64_t	pmu_reg(unsigned int cpu, uint32_t msr);
void		expect_wiped(void);
void		expect_as_found(void);
uint32_t	random32(void);
void		random_seed(uint64_t);

/* Event n always stands as slot n, and a set of them is a mask. */
extern struct pctr_select last_select;
extern uint32_t	select_flags;
void		slot_of(unsigned int, struct pctr_slot *);
int		select_slots(const struct pctr_slot *, unsigned int, uint8_t);
int		select_events(uint64_t, uint8_t cpus);	/* 0: all CPUs */
int		select_word(unsigned int counter, uint64_t word);
uint64_t	all_events(void);
int		on_slots(unsigned long, uint64_t);
void		inject(unsigned int event, unsigned int cpu, uint64_t);

/* The last reading, by slot number and CPU. */
extern struct pctr_count counts[PCTR_MAXSLOT][MAXCPU];
extern struct pctr_slot read_slots[PCTR_MAXSLOT];
uint64_t	read_all(void);				/* the slots standing */
uint64_t	total(unsigned int);

#endif /* CHECK_H */
