#pragma once

#include <QStringList>

namespace lapidary::test {

/// With LAPIDARY_THOROUGH=1, slow tests cover every case instead of a sample.
inline bool isThorough()
{
    return qEnvironmentVariableIntValue("LAPIDARY_THOROUGH") != 0;
}

/// Returns every `stride`th item, or all items if isThorough().
inline QStringList samplePaths(const QStringList& items, int stride)
{
    QStringList sample;
    for (qsizetype i = 0; i < items.size(); i += isThorough() ? 1 : stride)
        sample << items[i];
    return sample;
}

} // namespace lapidary::test
