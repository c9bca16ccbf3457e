#pragma once

#include "model/edits/edit_json.h"
#include "model/runtime/dataset.h"

namespace lapidary {

struct EditResult {
    Model model;
    QStringList notes; ///< What it did beyond the obvious, and what was verified. Further lines of a note are details.
    ShapesPtr shapes;  ///< Of `model`, if the edit had to infer them anyway.
    bool isVerified = false; ///< A run showed that it produces the same outputs.
    std::vector<Diagnostic> warnings;

    /// The warnings' messages, then the notes.
    QStringList listMessages() const { return mapToStrings(warnings, &Diagnostic::message) + notes; }
};

/// What every edit takes besides its own parameters. A recipe step records them.
struct ApplyOptions {
    DatasetOptions dataset; ///< For an edit that runs the model; random inputs by default.
    bool force = false;     ///< Accepts a result that has new errors, and skips the verification.
};

struct EditDescriptor;

/// Holds any edit, which applyEdit() applies. An edit's parameters are a struct with:
///
///     static constexpr auto editName = "rename";               // its name in a recipe and on the command line
///     static constexpr std::array keys{"names"};               // of its members in a recipe; see forEachField()
///     QString describe() const;                                // for the history
///     EditResult applyTo(const Model&, const Context&) const;  // pure; throws a DiagnosticError to reject
///
/// applyTo() may take the ApplyOptions as its second parameter.
class Edit {
public:
    template <typename Parameters>
        requires requires { Parameters::editName; }
    Edit(Parameters parameters, ApplyOptions applyOptions = {})
        : options(std::move(applyOptions)), m_name(Parameters::editName), m_description(parameters.describe()),
          m_parameters(fieldsToJson(parameters)),
          m_transform([parameters = std::move(parameters)](const Model& model, const ApplyOptions& chosen,
                                                           const Context& context) {
              if constexpr (requires { parameters.applyTo(model, chosen, context); })
                  return parameters.applyTo(model, chosen, context);
              else
                  return parameters.applyTo(model, context);
          })
    {
    }

    const EditDescriptor& descriptor() const;
    const QString& description() const { return m_description; }
    /// A step of a recipe.
    QJsonObject toJson() const;

    ApplyOptions options;

private:
    friend Result<EditResult> applyEdit(const Edit& edit, const Model& model, const Context& context,
                                        bool checksErrors);

    const char* m_name;
    QString m_description;
    QJsonObject m_parameters;
    std::function<EditResult(const Model&, const ApplyOptions&, const Context&)> m_transform;
};

/// Applies the edit, rejects a result that has new errors, and verifies one that must keep the outputs.
/// `checksErrors` is false for a step of a sequence, whose errors a later step may fix.
Result<EditResult> applyEdit(const Edit& edit, const Model& model, const Context& context = {},
                             bool checksErrors = true);

} // namespace lapidary
