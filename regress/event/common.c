/* SPDX-License-Identifier: ISC */

#include "common.h"

struct cpu_facts	fake_cpu;
unsigned int		cpu_questions;

/* The linker takes this in place of the tool's. */
void
machine_ask_cpu(struct cpu_facts *cpu)
{
	*cpu = fake_cpu;
	cpu_questions++;
}

void
use(const char *table)
{
	ATF_REQUIRE_MSG(machine_use_table(table, false) == 0, "%s", failure());
}

struct event_list
list_of(const char *text)
{
	struct event_list	list = { 0 };

	ATF_REQUIRE_MSG(event_parse(&list, text, 0) == 0, "%s", failure());
	return list;
}

struct event *
event_of(const char *text)
{
	struct event_list	list = list_of(text);

	ATF_REQUIRE_MSG(list.n == 1, "%s is %zu events", text, list.n);
	return list.v;
}

void
refused(const char *text, unsigned int mode, const char *words)
{
	struct event_list	list = list_of("faults");

	if (event_parse(&list, text, mode) == 0) {
		atf_tc_fail_nonfatal("%.80s was accepted", text);
		return;
	}
	ATF_CHECK_MSG(strstr(failure(), words) != NULL, "no '%s' in: %s", words,
	    failure());
	ATF_CHECK_MSG(list.n == 1 && list.ngroups == 1, "%.80s", text);
}

uint32_t
pick(size_t n)
{
	static uint64_t	state = 1;

	state = state * 6364136223846793005U + 1442695040888963407U;
	return (uint32_t)((state >> 33) % n);
}
