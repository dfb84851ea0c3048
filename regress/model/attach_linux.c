/* SPDX-License-Identifier: ISC */

/*
 * Puts the model behind Linux's paravirtual hooks for MSRs, rdpmc and cpuid.
 * Their call sites are bound when code is loaded, so as a module the model is
 * seen by later modules only, and built in it is seen by all of Linux.  Either
 * way the kernel argument pmumodel.personality=NAME starts it.
 */

#include <linux/cpu.h>
#include <linux/cpuhotplug.h>
#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/seq_file.h>
#include <linux/slab.h>
#include <linux/syscore_ops.h>
#include <linux/timekeeping.h>
#include <linux/uaccess.h>

#include <asm/msr.h>
#include <asm/paravirt.h>

#include "chip.h"

static struct model model;
static struct pv_cpu_ops native;

/* The hooks run before lockdep does, and inside it. */
static arch_spinlock_t model_lock = __ARCH_SPIN_LOCK_UNLOCKED;

static unsigned long
enter(void)
{
	unsigned long flags;

	raw_local_irq_save(flags);
	arch_spin_lock(&model_lock);
	return flags;
}

static void
leave(unsigned long flags)
{
	arch_spin_unlock(&model_lock);
	raw_local_irq_restore(flags);
}

static int
model_read(int (*insn)(struct model *, unsigned int, uint32_t, uint64_t *),
    uint32_t index, u64 *value)
{
	unsigned long flags = enter();
	int error = insn(&model, raw_smp_processor_id(), index, value);

	leave(flags);
	return error ? -EIO : 0;
}

static u64
hook_read_msr_safe(unsigned int msr, int *error)
{
	u64 value, available;

	if (model_owns(msr)) {
		*error = model_read(model_rdmsr, msr, &value);
		return value;
	}
	value = native.read_msr_safe(msr, error);
	if (msr == MSR_IA32_MISC_ENABLE && model.chip->family != FAM_AMD &&
	    model.hypervisor != HV_HIDE &&
	    model_read(model_rdmsr, msr, &available) == 0)
		value |= available;
	return value;
}

static u64
hook_read_msr(unsigned int msr)
{
	int error;
	u64 value;

	if (!model_owns(msr) && msr != MSR_IA32_MISC_ENABLE)
		return native.read_msr(msr);
	value = hook_read_msr_safe(msr, &error);
	WARN(error, "pmumodel: unchecked rdmsr %#x faults\n", msr);
	return value;
}

static int
hook_write_msr_safe(unsigned int msr, unsigned int low, unsigned int high)
{
	unsigned long flags;
	int error;

	if (!model_owns(msr))
		return native.write_msr_safe(msr, low, high);
	flags = enter();
	error = model_wrmsr(&model, raw_smp_processor_id(), msr,
	    (u64)high << 32 | low);
	leave(flags);
	return error ? -EIO : 0;
}

static void
hook_write_msr(unsigned int msr, unsigned int low, unsigned int high)
{
	if (!model_owns(msr))
		native.write_msr(msr, low, high);
	else if (hook_write_msr_safe(msr, low, high) != 0)
		WARN(1, "pmumodel: unchecked wrmsr %#x, %#x%08x faults\n", msr,
		    high, low);
}

static u64
hook_read_pmc(int index)
{
	u64 value;

	if (model_read(model_rdpmc, index, &value) != 0)
		WARN(1, "pmumodel: rdpmc %#x faults\n", index);
	return value;
}

static void
hook_cpuid(unsigned int *a, unsigned int *b, unsigned int *c, unsigned int *d)
{
	uint32_t leaf = *a, subleaf = *c, r[4] = { leaf, 0, subleaf, 0 };

	native.cpuid(&r[0], &r[1], &r[2], &r[3]);
	model_cpuid(&model, raw_smp_processor_id(), leaf, subleaf, r);
	*a = r[0];
	*b = r[1];
	*c = r[2];
	*d = r[3];
}

static uint64_t
nanotime(void)
{
	return ktime_get_mono_fast_ns();
}

static int
install(char *name)
{
	/* The number of CPUs is not known yet; start() gives it. */
	if (name == NULL || model_init(&model, name, MODEL_MAXCPU) == -1)
		return -EINVAL;
	model.nanotime = nanotime;
	native = pv_ops.cpu;
	pv_ops.cpu.read_msr = hook_read_msr;
	pv_ops.cpu.read_msr_safe = hook_read_msr_safe;
	pv_ops.cpu.write_msr = hook_write_msr;
	pv_ops.cpu.write_msr_safe = hook_write_msr_safe;
	pv_ops.cpu.read_pmc = hook_read_pmc;
	pv_ops.cpu.cpuid = hook_cpuid;
	return 0;
}

#ifdef MODULE
static char *personality;
module_param(personality, charp, 0444);
#else
early_param("pmumodel.personality", install);
#endif

static ssize_t
control_write(struct file *file, const char __user *from, size_t len,
    loff_t *offset)
{
	char line[128] = "";
	unsigned long flags;
	int error;

	if (len >= sizeof(line) || copy_from_user(line, from, len) != 0)
		return -EINVAL;
	flags = enter();
	error = model_command(&model, raw_smp_processor_id(), line);
	leave(flags);
	return error ? -EINVAL : len;
}

static const struct proc_ops control_ops = { .proc_write = control_write };

static int
report_show(struct seq_file *seq, void *unused)
{
	char *buf = kmalloc(MODEL_REPORTSIZE, GFP_KERNEL);
	unsigned long flags;

	if (buf == NULL)
		return -ENOMEM;
	flags = enter();
	model_report(&model, (long)seq->private, buf, MODEL_REPORTSIZE);
	leave(flags);
	seq_puts(seq, buf);
	kfree(buf);
	return 0;
}

static int
power(unsigned int cpu, int on)
{
	unsigned long flags = enter();

	model_power(&model, cpu, on);
	leave(flags);
	return 0;
}

static int
power_on(unsigned int cpu)
{
	return power(cpu, 1);
}

static int
power_off(unsigned int cpu)
{
	return power(cpu, 0);
}

/* The others have gone offline by the time the first CPU is suspended. */
#ifdef HAVE_STRUCT_SYSCORE
static void
resume(void *unused)
#else
static void
resume(void)
#endif
{
	power_off(0);
	power_on(0);
}

static struct syscore_ops resume_ops = { .resume = resume };

static int __init
start(void)
{
#ifdef HAVE_STRUCT_SYSCORE
	static struct syscore syscore = { .ops = &resume_ops };
#endif
	static const char *const reports[] = {
		[MODEL_REGS] = "pmu/regs", [MODEL_COUNTERS] = "pmu/counters",
		[MODEL_STATS] = "pmu/stats"
	};
	unsigned int cpu;
	long i;

#ifdef MODULE
	install(personality);
#endif
	if (WARN(model.chip == NULL || nr_cpu_ids > MODEL_MAXCPU ||
	    native_cpuid_eax(1) != model.chip->signature,
	    "pmumodel: the personality does not fit CPU %#x\n",
	    native_cpuid_eax(1)))
		return 0;
	model.ncpus = nr_cpu_ids;
	for (cpu = 0; cpu < MODEL_MAXCPU; cpu++)
		if (cpu >= nr_cpu_ids || !cpu_online(cpu))
			power_off(cpu);
	cpuhp_setup_state_nocalls(CPUHP_BP_PREPARE_DYN, "pmumodel", power_on,
	    power_off);
#ifdef HAVE_STRUCT_SYSCORE
	register_syscore(&syscore);
#else
	register_syscore_ops(&resume_ops);
#endif
	proc_mkdir("pmu", NULL);
	proc_create("pmu/ctl", 0222, NULL, &control_ops);
	for (i = 0; i < ARRAY_SIZE(reports); i++)
		proc_create_single_data(reports[i], 0444, NULL, report_show,
		    (void *)i);
	return 0;
}

/* There is no exit: the hooks cannot be taken back from their callers. */
module_init(start);
MODULE_DESCRIPTION("A model of the x86 PMUs, for tests");
MODULE_LICENSE("Dual BSD/GPL");
