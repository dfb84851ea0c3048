/* SPDX-License-Identifier: ISC */

/*
 * The model must refuse what the hardware refuses, or a driver could pass on
 * it by luck.  That it counts what it should is judged in ../guest/t_perf.sh.
 */

#include <atf-c.h>
#include <string.h>

#include "model.h"

#define NITEMS(a)	(sizeof(a) / sizeof((a)[0]))

static struct model m;
static uint64_t now;

static uint64_t
nanotime(void)
{
	return now;
}

static void
tell(const char *command)
{
	ATF_REQUIRE_MSG(model_command(&m, 0, command) == 0, "%s", command);
}

static void
power_on(const char *personality)
{
	ATF_REQUIRE(model_init(&m, personality, 2) == 0);
	m.nanotime = nanotime;
	tell("tick 0");
}

static void
wr(uint32_t msr, uint64_t value)
{
	ATF_REQUIRE_MSG(model_wrmsr(&m, 0, msr, value) == 0, "%#x", msr);
}

static uint64_t
rd(uint32_t msr)
{
	uint64_t value;

	ATF_REQUIRE_MSG(model_rdmsr(&m, 0, msr, &value) == 0, "%#x", msr);
	return value;
}

/* A setting that counts the event, then one write that must stop it. */
static const struct {
	const char	*personality, *inject;
	uint32_t	 counter;
	struct {
		uint32_t msr;
		uint64_t value;
	}		 set[4], spoil;
} gates[] = {
	{ "p5", "inject 0 0x16 5", 0x13, { { 0x11, 0x960000 } },
	    { 0x11, 0x560000 } },
	{ "p6", "inject 0 0xc0 5", 0xc2,
	    { { 0x186, 0x400000 }, { 0x187, 0x100c0 } }, { 0x186, 0 } },
	{ "core", "inject 0 0xc0 5", 0xc2, { { 0x187, 0x4100c0 } },
	    { 0x187, 0x100c0 } },
	{ "core2", "inject 0 0xc0 5", 0xc1, { { 0x186, 0x4100c0 } },
	    { 0x38f, 0x2 } },
	{ "skylake", "inject 0 0xc0 5 k", 0x309,
	    { { 0x38d, 0x1 }, { 0x38f, 1ULL << 32 } }, { 0x38d, 0x2 } },
	{ "skylake", "inject 0 0x1b7 5 extra=0x10001", 0xc1,
	    { { 0x186, 0x4101bb }, { 0x1a7, 0x10001 } }, { 0x186, 0x4101b7 } },
	{ "clearwaterforest", "inject 0 0xc5 5", 0x1904,
	    { { 0x1905, 0x4100c5 } }, { 0x187, 0x4200c5 } },
	{ "amd10h", "inject 1 0x1e0 5", 0xc0010004,
	    { { 0xc0010000, 0x4101e0 } }, { 0xc0010000, 0x100004101e0 } },
	{ "amdzen5", "inject 0 0xc0 5", 0xc0010201,
	    { { 0xc0010200, 0x4100c0 }, { 0xc0000301, 1 } },
	    { 0xc0000301, 0 } },
	/* The ESCR select; the other thread; the tag of an upstream event. */
	{ "p4", "inject 0 0x3b8020001 5", 0x30c,
	    { { 0x3b8, 0x4000204 }, { 0x36c, 0x39000 } }, { 0x36c, 0x3b000 } },
	{ "p4ht", "inject 1 0x3b8020001 5", 0x30e,
	    { { 0x3b9, 0x4000201 }, { 0x36e, 0x39000 } },
	    { 0x3b9, 0x4000204 } },
	{ "p4", "inject 0 0x3a4048000 5", 0x30c,
	    { { 0x3a4, 0x9000034 }, { 0x368, 0x33000 }, { 0x3cc, 0x18000204 },
	    { 0x36c, 0x3b000 } }, { 0x3a4, 0x9000054 } },
	{ "p4", "inject 0 0x3bc020002 5", 0x30c,
	    { { 0x3bc, 0x4000404 }, { 0x36d, 0x35000 }, { 0x3cc, 0x10000204 },
	    { 0x36c, 0x3b000 } }, { 0x3bc, 0x4000804 } },
};

ATF_TC_WITHOUT_HEAD(every_gate_must_be_open);
ATF_TC_BODY(every_gate_must_be_open, tc)
{
	size_t i, j;

	for (i = 0; i < NITEMS(gates); i++) {
		power_on(gates[i].personality);
		for (j = 0; j < 4 && gates[i].set[j].msr != 0; j++)
			wr(gates[i].set[j].msr, gates[i].set[j].value);
		tell(gates[i].inject);
		ATF_CHECK_MSG(rd(gates[i].counter) == 5, "row %zu", i);
		wr(gates[i].spoil.msr, gates[i].spoil.value);
		tell(gates[i].inject);
		ATF_CHECK_MSG(rd(gates[i].counter) == 5, "row %zu, spoilt", i);
	}
}

ATF_TC_WITHOUT_HEAD(wrong_counters_count_wrong);
ATF_TC_BODY(wrong_counters_count_wrong, tc)
{
	power_on("p6");
	wr(0x186, 0x410012);
	wr(0x187, 0x010012);
	tell("inject 0 0x12 5");
	ATF_CHECK(rd(0xc1) == 0 && rd(0xc2) == 5);

	power_on("amdzen3");
	wr(0xc0010200, 0x41ff03);
	tell("inject 0 0x103 640");
	ATF_CHECK_EQ(rd(0xc0010201), 150);
}

ATF_TC_WITHOUT_HEAD(faults);
ATF_TC_BODY(faults, tc)
{
	static const struct {
		const char	*personality;
		uint32_t	 msr;
		uint64_t	 value;
	} bad[] = {
		{ "p5", 0x11, 0x400 }, { "p6", 0x187, 0x400000 },
		{ "p6", 0x188, 0 }, { "core", 0x38f, 0 },
		{ "core2", 0x186, 0x200000 }, { "core2", 0x1a6, 0 },
		{ "skylake", 0x18a, 0 }, { "skylake", 0x38f, 0x10 },
		{ "skylake", 0x38e, 0 }, { "skylake", 0x1900, 0 },
		{ "skylake", 0x1a6, 1ULL << 40 }, { "skylake", 0x309, ~0ULL },
		{ "clearwaterforest", 0x30c, 0 }, { "p4", 0x360, 1 },
		{ "p4", 0x3ba, 0 }, { "p4", 0x3b8, 1 },
		{ "k8", 0xc0010000, 1ULL << 32 }, { "amd10h", 0xc0010200, 0 },
		{ "amdzen3", 0xc0000301, 0 }, { "amdzen5", 0xc0000301, 0x40 },
	};
	uint64_t value;
	size_t i;

	for (i = 0; i < NITEMS(bad); i++) {
		power_on(bad[i].personality);
		ATF_CHECK_MSG(model_wrmsr(&m, 0, bad[i].msr, bad[i].value) ==
		    -1 && m.stats.faults == 1, "row %zu", i);
	}
	power_on("alderlake");
	ATF_CHECK(model_rdpmc(&m, 0, 7, &value) == 0);
	ATF_CHECK(model_rdpmc(&m, 1, 7, &value) == -1);
}

ATF_TC_WITHOUT_HEAD(wraps_at_its_width);
ATF_TC_BODY(wraps_at_its_width, tc)
{
	power_on("core2");
	wr(0x186, 0x4100c0);
	wr(0xc1, 0xfffffffe);
	ATF_CHECK_EQ(rd(0xc1), 0xfffffffffe);
	tell("inject 0 0xc0 5");
	ATF_CHECK(rd(0xc1) == 3 && rd(0x38e) == 1);
	wr(0x390, 1);
	ATF_CHECK_EQ(rd(0x38e), 0);
}

ATF_TC_WITHOUT_HEAD(knobs);
ATF_TC_BODY(knobs, tc)
{
	static char report[MODEL_REPORTSIZE];

	power_on("skylake");
	tell("fail 2");
	wr(0x186, 0x5100c0);
	ATF_CHECK(model_wrmsr(&m, 0, 0x186, 0) == -1);
	ATF_CHECK(m.stats.forbidden == 1 && m.stats.forbidden_bits == 0x100000);

	tell("rate 0 0xc0 1000");
	now += 2500000;
	ATF_CHECK_EQ(rd(0xc1), 2500);
	tell("hypervisor frozen");
	now += 2500000;
	ATF_CHECK_EQ(rd(0xc1), 2500);
	tell("hypervisor zeros");
	ATF_CHECK_EQ(rd(0xc1), 0);
	tell("hypervisor hide");
	ATF_CHECK(model_wrmsr(&m, 0, 0xc1, 0) == -1);
	tell("hypervisor none");

	tell("firmware 1");
	model_power(&m, 0, 0);
	model_report(&m, MODEL_REGS, report, sizeof(report));
	ATF_CHECK(strstr(report, "0 0x186 0x0\n") != NULL);
	ATF_CHECK(strstr(report, "1 0x186 0x43003c\n") != NULL);
	ATF_CHECK(model_command(&m, 0, "inject 2 0xc0 1") == -1);
	ATF_CHECK(model_command(&m, 0, "inject 0 0xc0 1x") == -1);
}

ATF_TP_ADD_TCS(tp)
{
	ATF_TP_ADD_TC(tp, every_gate_must_be_open);
	ATF_TP_ADD_TC(tp, wrong_counters_count_wrong);
	ATF_TP_ADD_TC(tp, faults);
	ATF_TP_ADD_TC(tp, wraps_at_its_width);
	ATF_TP_ADD_TC(tp, knobs);
	return atf_no_error();
}
