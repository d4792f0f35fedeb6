// Preloaded into a compiled program, this forks it once for each run, after the libraries are
// loaded and before its own static constructors. system/channel.rs describes the protocol.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHANNEL = 3, MOST_ARGUMENTS = 64 };

// Static, so that the program finds the heap as a cold start would leave it.
static char request[1 << 14];
static char *arguments[MOST_ARGUMENTS + 2];

static void reply(int64_t a, int64_t b, int64_t c, int64_t d) {
    int64_t numbers[4] = {a, b, c, d};
    if (write(CHANNEL, numbers, sizeof numbers) != sizeof numbers) _exit(0);
}

// Fills `request` and `streams`, and gives the request's length.
static uint32_t receive(int streams[3]) {
    uint32_t length;
    union {
        struct cmsghdr header;
        char space[CMSG_SPACE(3 * sizeof(int))];
    } control;
    struct iovec into = {&length, sizeof length};
    struct msghdr message = {
        .msg_iov = &into, .msg_iovlen = 1, .msg_control = &control, .msg_controllen = sizeof control};
    if (recvmsg(CHANNEL, &message, MSG_WAITALL) != sizeof length) _exit(0);
    if (length > sizeof request || recv(CHANNEL, request, length, MSG_WAITALL) != length) _exit(0);
    memcpy(streams, CMSG_DATA(&control.header), 3 * sizeof(int));
    return length;
}

static char *set_limit(int resource, char *field) {
    struct rlimit limit;
    rlim_t wanted = 0;
    for (; *field; field++) wanted = wanted * 10 + (rlim_t)(*field - '0');
    getrlimit(resource, &limit);
    limit.rlim_cur = wanted < limit.rlim_max ? wanted : limit.rlim_max;
    setrlimit(resource, &limit);
    return field + 1;
}

// Makes this fork the program, and gives its argument count.
static int become_program(const int streams[3], uint32_t length) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    close(CHANNEL);
    for (int stream = 0; stream < 3; stream++) {
        dup2(streams[stream], stream);
        close(streams[stream]);
    }
    char *field = set_limit(RLIMIT_FSIZE, set_limit(RLIMIT_CPU, request));
    int count = 1;
    for (; field < request + length && count <= MOST_ARGUMENTS; field += strlen(field) + 1) {
        arguments[count++] = field;
    }
    errno = 0;
    return count;
}

static int64_t micros(struct timeval time) { return time.tv_sec * INT64_C(1000000) + time.tv_usec; }

// Returns only in a fork.
static int serve(void) {
    reply(0, 0, 0, 0);
    for (;;) {
        int streams[3], status;
        struct rusage usage;
        uint32_t length = receive(streams);
        pid_t child = fork();
        if (child == 0) return become_program(streams, length);
        if (child < 0) _exit(1);
        setpgid(child, child);
        for (int stream = 0; stream < 3; stream++) close(streams[stream]);
        reply(child, 0, 0, 0);
        if (wait4(child, &status, 0, &usage) < 0) _exit(1);
        int has_strays = waitpid(-1, NULL, WNOHANG) >= 0;
        reply(status, micros(usage.ru_utime) + micros(usage.ru_stime), usage.ru_maxrss, has_strays);
    }
}

// A fork would lose any thread that a library has started.
static int is_alone(void) {
    struct stat tasks;
    return stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink == 3;
}

typedef int start_function(void *, int, char **, void *, void *, void *, void *);

int __libc_start_main(void *main, int argc, char **argv, void *init, void *fini, void *rtld_fini,
                      void *stack_end) {
    start_function *start = (start_function *)dlsym(RTLD_NEXT, "__libc_start_main");
    if (argc != 1 || !is_alone()) _exit(1);
    unsetenv("LD_PRELOAD");
    unsetenv("LD_BIND_NOW");
    // Newer libstdc++ builds this locale as it loads; older ones would in every fork.
    void (*classic_locale)(void) = (void (*)(void))dlsym(RTLD_DEFAULT, "_ZNSt6locale7classicEv");
    if (classic_locale) classic_locale();
    arguments[0] = argv[0];
    int count = serve();
    return start(main, count, arguments, init, fini, rtld_fini, stack_end);
}
