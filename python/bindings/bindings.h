#pragma once

#include "model/base/context.h"
#include "model/ir/model.h"

#include <QJsonValue>

#include <nanobind/nanobind.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

/// The extension module `lapidary._core`. The package's Python files turn its plain data into the public interface.
namespace lapidary::python {

namespace nb = nanobind;

/// Runs `work` on another thread without the GIL, and cancels it if a signal handler raises, as Ctrl+C's does.
void runInterruptibly(const std::function<void(const Context&)>& work, const RuntimeOptions& runtime = {});

template <typename Work>
auto computeInterruptibly(const Work& work, const RuntimeOptions& runtime = {})
{
    std::optional<std::invoke_result_t<Work, const Context&>> result;
    runInterruptibly([&](const Context& context) { result.emplace(work(context)); }, runtime);
    return *std::move(result);
}

/// Converts to lists, dictionaries, strings and numbers.
nb::object convertJsonToPython(const QJsonValue& json);
/// Accepts what `json.dumps()` does.
QJsonValue convertPythonToJson(nb::handle object);
/// The path that `os.fsencode()` has returned.
QString decodePath(const nb::bytes& path);

void bindModel(nb::module_& module);
void bindEdits(nb::module_& module);
void bindExecution(nb::module_& module);
void bindOverview(nb::module_& module);

} // namespace lapidary::python
