/* SPDX-License-Identifier: ISC */

/* The Linux attachment; pctr_os.h says what each function owes the core. */

#include <linux/capability.h>
#include <linux/cpuhotplug.h>
#include <linux/fs.h>
#include <linux/miscdevice.h>
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/perf_event.h>
#include <linux/reboot.h>
#include <linux/slab.h>
#include <linux/smp.h>
#include <linux/syscore_ops.h>
#include <linux/timekeeping.h>
#include <linux/timex.h>
#include <linux/uaccess.h>
#include <linux/workqueue.h>

#ifdef HAVE_CPUID_API
#include <asm/cpuid/api.h>
#endif
#include <asm/msr.h>
#include <asm/nmi.h>
#include <asm/processor.h>

#include "../dev/pctr/pctr_os.h"

#ifndef CONFIG_X86
#error "the driver is for x86; elsewhere pctr needs no module"
#endif

static unsigned int poll_ms;
module_param(poll_ms, uint, 0644);
MODULE_PARM_DESC(poll_ms, "Poll at least this often (0: as wrapping demands)");

static unsigned int period_ms;
module_param(period_ms, uint, 0444);
MODULE_PARM_DESC(period_ms, "The period in use (0: idle)");

static unsigned long polls;
module_param(polls, ulong, 0444);
MODULE_PARM_DESC(polls, "Polls completed");

static DEFINE_MUTEX(pctr_mutex);
static int hotplug_state;

static struct pctr_cpuid
linux_cpuid(uint32_t leaf, uint32_t subleaf)
{
	struct pctr_cpuid r;

	cpuid_count(leaf, subleaf, &r.eax, &r.ebx, &r.ecx, &r.edx);
	return r;
}

/* These three changed their names together. */
#ifdef rdpmcl
#define rdmsrq_safe	rdmsrl_safe
#define wrmsrq_safe	wrmsrl_safe
#endif

static int
linux_rdmsr(uint32_t msr, uint64_t *value)
{
	return rdmsrq_safe(msr, value);
}

static int
linux_wrmsr(uint32_t msr, uint64_t value)
{
	return wrmsrq_safe(msr, value);
}

uint64_t
pctr_os_rdpmc(uint32_t index)
{
	uint64_t value;

#ifdef rdpmcl
	rdpmcl(index, value);
#else
	value = rdpmc(index);
#endif
	return value;
}

const struct pctr_bus pctr_os_bus = {
	.pb_cpuid = linux_cpuid,
	.pb_rdmsr = linux_rdmsr,
	.pb_wrmsr = linux_wrmsr,
};

void
pctr_os_lock(void)
{
	mutex_lock(&pctr_mutex);
}

void
pctr_os_unlock(void)
{
	mutex_unlock(&pctr_mutex);
}

void *
pctr_os_alloc(size_t size)
{
	return kvzalloc(size, GFP_KERNEL_ACCOUNT);
}

void
pctr_os_free(void *p)
{
	kvfree(p);
}

int
pctr_os_copyin(uint64_t from, void *to, size_t size)
{
	if (from != (uintptr_t)from ||
	    copy_from_user(to, u64_to_user_ptr(from), size) != 0)
		return EFAULT;
	return 0;
}

int
pctr_os_copyout(const void *from, uint64_t to, size_t size)
{
	if (to != (uintptr_t)to ||
	    copy_to_user(u64_to_user_ptr(to), from, size) != 0)
		return EFAULT;
	return 0;
}

uint64_t
pctr_os_nanotime(void)
{
	return ktime_get_coarse_ns();
}

uint64_t
pctr_os_tsc(void)
{
	return get_cycles();
}

void
pctr_os_run(uint32_t cpu, void (*fn)(void *), void *arg)
{
	smp_call_function_single(cpu, fn, arg, 1);
}

static bool
is_counting(int cpu, void *unused)
{
	return pctr_cpu_counting(cpu);
}

static void
fold_here(void *unused)
{
	pctr_cpu_fold(smp_processor_id());
}

void
pctr_os_fold(void)
{
	on_each_cpu_cond(is_counting, fold_here, NULL, true);
}

static void
poll_worker(struct work_struct *unused)
{
	pctr_poll();
	WRITE_ONCE(polls, polls + 1);
}

static DECLARE_DELAYED_WORK(poll_work, poll_worker);

/* The parameter can only shorten the period: a longer one would lose wraps. */
void
pctr_os_schedule(uint32_t ms)
{
	period_ms = ms == 0 ? 0 : min_not_zero(ms, READ_ONCE(poll_ms));
	if (ms == 0)
		cancel_delayed_work(&poll_work);
	else
		mod_delayed_work(system_power_efficient_wq, &poll_work,
		    msecs_to_jiffies(period_ms));
}

#ifndef CONFIG_X86_LOCAL_APIC
/* Such a kernel keeps no reservations, so only perf_is_out() decides. */
#define reserve_perfctr_nmi(msr)	1
#define reserve_evntsel_nmi(msr)	1
#define release_perfctr_nmi(msr)	((void)0)
#define release_evntsel_nmi(msr)	((void)0)
#endif

static void
release_first(const struct pctr_bank *bk, uint32_t n)
{
	while (n-- > 0) {
		release_evntsel_nmi(bk->bk_selector + n * bk->bk_step);
		release_perfctr_nmi(bk->bk_counter + n * bk->bk_step);
	}
}

/*
 * Linux records no reservation for registers far from the old addresses, and
 * on Intel's version 6 perf asks for no others.  So see whether perf does get
 * turned away, or has no PMU.  Ask on each CPU, as small cores disown the
 * generic event.
 */
static bool
perf_is_out(void)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_HARDWARE,
		.size = sizeof(attr),
		.config = PERF_COUNT_HW_CPU_CYCLES,
		.disabled = 1,
	};
	struct perf_event *event;
	int cpu;

	for_each_online_cpu(cpu) {
		event = perf_event_create_kernel_counter(&attr, cpu, NULL, NULL,
		    NULL);
		if (!IS_ERR(event)) {
			perf_event_release_kernel(event);
			return false;
		}
		if (PTR_ERR(event) != -ENOENT)
			return PTR_ERR(event) == -EBUSY;
	}
	return true;
}

uint32_t
pctr_os_reserve(const struct pctr_bank *bk)
{
	uint32_t n;

	for (n = 0; n < bk->bk_count; n++) {
		if (!reserve_perfctr_nmi(bk->bk_counter + n * bk->bk_step))
			break;
		if (!reserve_evntsel_nmi(bk->bk_selector + n * bk->bk_step)) {
			release_perfctr_nmi(bk->bk_counter + n * bk->bk_step);
			break;
		}
	}
	if (n == bk->bk_count && perf_is_out())
		return 0;
	release_first(bk, n);
	return n == bk->bk_count ? PCTR_WHY_SHARED : PCTR_WHY_RESERVED;
}

void
pctr_os_release(const struct pctr_bank *bk)
{
	release_first(bk, bk->bk_count);
}

static long
pctr_file_ioctl(struct file *file, unsigned int cmd, unsigned long arg)
{
	union {
		struct pctr_info	info;
		struct pctr_select	select;
		struct pctr_read	read;
		struct pctrst		st;
		uint64_t		slots;
	} data;
	size_t size = _IOC_SIZE(cmd);
	int error, rights = 0;

	if (_IOC_TYPE(cmd) != _IOC_TYPE(PCIOCRD) || size > sizeof(data))
		return -ENOTTY;
	if ((cmd & IOC_IN) && pctr_os_copyin(arg, &data, size) != 0)
		return -EFAULT;
	if (file->f_mode & FMODE_WRITE)
		rights |= PCTR_WRITABLE;
	/* Not perfmon_capable(): a granted reader is no denial to be logged. */
	if (ns_capable_noaudit(&init_user_ns, CAP_PERFMON) ||
	    ns_capable_noaudit(&init_user_ns, CAP_SYS_ADMIN))
		rights |= PCTR_PRIVILEGED;
	error = pctr_ioctl(cmd, &data, rights);
	/* A selection that has started must not be reported as a failure. */
	if (cmd == PCIOCSELECT)
		pctr_os_copyout(&data, arg, size);
	else if ((cmd & IOC_OUT) && (error == 0 || error == ERANGE) &&
	    pctr_os_copyout(&data, arg, size) != 0)
		error = EFAULT;
	return -error;
}

static const struct file_operations pctr_fops = {
	.owner = THIS_MODULE,
	.open = nonseekable_open,
	.unlocked_ioctl = pctr_file_ioctl,
	.compat_ioctl = compat_ptr_ioctl,
};

static struct miscdevice pctr_device = {
	.minor = MISC_DYNAMIC_MINOR,
	.name = "pctr",
	.fops = &pctr_fops,
	.mode = 0600,
};

static int
cpu_arrives(unsigned int cpu)
{
	pctr_cpu_up(cpu);
	return 0;
}

static int
cpu_leaves(unsigned int cpu)
{
	pctr_cpu_down(cpu);
	return 0;
}

/*
 * A suspend takes every CPU offline but one.  Catch that one at the very last,
 * as a PM notifier runs while programs still do.
 */
#ifdef HAVE_SYSCORE
#define SYSCORE_ARGS	void *unused
#else
#define SYSCORE_ARGS	void
#endif

static int
last_cpu_sleeps(SYSCORE_ARGS)
{
	pctr_sleep(smp_processor_id(), 1);
	return 0;
}

static void
last_cpu_wakes(SYSCORE_ARGS)
{
	pctr_sleep(smp_processor_id(), 0);
}

static struct syscore_ops power_ops = {
	.suspend = last_cpu_sleeps,
	.resume = last_cpu_wakes,
};

#ifdef HAVE_SYSCORE
static struct syscore power_core = { .ops = &power_ops };
#define register_syscore_ops(ops)	register_syscore(&power_core)
#define unregister_syscore_ops(ops)	unregister_syscore(&power_core)
#endif

/* After kexec the next kernel would find counters left running. */
static int
reboot_event(struct notifier_block *nb, unsigned long event, void *unused)
{
	pctr_halt();
	return NOTIFY_OK;
}

static struct notifier_block reboot_notifier = {
	.notifier_call = reboot_event,
};

static void
teardown(void)
{
	unregister_reboot_notifier(&reboot_notifier);
	unregister_syscore_ops(&power_ops);
	pctr_halt();
	cancel_delayed_work_sync(&poll_work);
	cpuhp_remove_state_nocalls(hotplug_state);
	pctr_detach();
}

static int __init
pctr_init(void)
{
	int error;

	if ((error = pctr_attach(nr_cpu_ids)) != 0)
		return -error;
	/* This state comes after perf has reset a new CPU's PMU. */
	hotplug_state = cpuhp_setup_state(CPUHP_AP_ONLINE_DYN, "pctr:online",
	    cpu_arrives, cpu_leaves);
	if (hotplug_state < 0) {
		pctr_detach();
		return hotplug_state;
	}
	register_syscore_ops(&power_ops);
	register_reboot_notifier(&reboot_notifier);
	if ((error = misc_register(&pctr_device)) != 0)
		teardown();
	return error;
}

static void __exit
pctr_exit(void)
{
	misc_deregister(&pctr_device);
	teardown();
}

module_init(pctr_init);
module_exit(pctr_exit);

MODULE_DESCRIPTION("CPU performance counters");
MODULE_LICENSE("Dual BSD/GPL");
