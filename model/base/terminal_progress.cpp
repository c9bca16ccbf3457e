#include "model/base/terminal_progress.h"

#include "model/base/platform.h"

#include <QDeadlineTimer>

#include <memory>
#include <print>

namespace lapidary {

std::function<void(double fraction)> makeTerminalProgressCallback()
{
    if (!platform::isTerminal(fileno(stderr)))
        return {};
    /// Erases the percentage when the last copy of the callback is destroyed.
    struct ProgressIndicator {
        QDeadlineTimer nextUpdate{500};
        bool shown = false;

        ~ProgressIndicator()
        {
            if (shown)
                std::fputs("    \r", stderr);
        }
    };
    return [indicator = std::make_shared<ProgressIndicator>()](double fraction) {
        if (!indicator->nextUpdate.hasExpired())
            return;
        std::print(stderr, "{:3.0f}%\r", 100 * fraction);
        indicator->nextUpdate.setRemainingTime(100);
        indicator->shown = true;
    };
}

} // namespace lapidary
