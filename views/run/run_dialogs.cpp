#include "views/run/run_panel.h"

#include "model/io/convert/option_text.h"
#include "views/common/dialogs.h"
#include "views/tensor/options/image_preprocessing_section.h"

#include <QFileDialog>
#include <QSettings>

namespace lapidary {
namespace {

std::optional<double> parseToleranceField(const QLineEdit& field)
{
    const std::vector<double> numbers = parseNumbers(field.text());
    if (numbers.size() > 1 || (numbers.size() == 1 && !(numbers[0] >= 0)))
        throwError(DiagnosticCode::InvalidArgument,
                   Tr::tr("`%1` is not a valid tolerance. Enter one non-negative number, such as 1e-4."), field.text());
    return numbers.empty() ? std::nullopt : std::optional(numbers[0]);
}

} // namespace

void showSizesDialog(QWidget* parent, const SymbolSizes& proposed, std::function<void(const SymbolSizes&)> onAccepted)
{
    auto* dialog = new FormDialog(
        Tr::tr("Sizes for the Run"),
        Tr::tr("These dimensions are dynamic in the model. You can change their sizes later in the Run panel."),
        Tr::tr("Run"), parent);
    std::map<std::string, QSpinBox*> fields;
    for (const auto& [symbol, size] : proposed)
        fields[symbol] = dialog->addField(toQt(symbol), makeSpinBox(static_cast<int>(size), 0));
    dialog->openWithHandler([fields, onAccepted = std::move(onAccepted)] {
        SymbolSizes sizes;
        for (const auto& [symbol, field] : fields)
            sizes[symbol] = field->value();
        onAccepted(sizes);
    });
}

void showImageOptionsDialog(QWidget* parent, const ImagePreprocessingOptions& options, const QString& acceptText,
                            std::function<void(const ImagePreprocessingOptions&)> onAccepted)
{
    auto* dialog = new FormDialog(Tr::tr("Image Options"), {}, acceptText, parent);
    auto* section = new ImageSection;
    section->setOptions(options);
    dialog->form().addRow(section);
    dialog->openWithHandler(
        [section, onAccepted = std::move(onAccepted)] { onAccepted(getValueOrThrow(section->options())); });
}

Model VerificationReference::load(const Context& context) const
{
    return model ? *model : step ? Model(*step) : getValueOrThrow(loadModel(path, context));
}

void showReferenceDialog(QWidget* parent, Document& document, const ReferenceDialogOptions& options,
                         std::function<void(const VerificationReference&)> onAccepted)
{
    auto* dialog = new FormDialog(options.title, options.hint, options.acceptText, parent);
    auto* source = dialog->addField(Tr::tr("Compare with"), makeComboBox({}, {}));
    std::vector<VerificationReference> choices;
    for (const auto& [step, name] : std::views::zip(document.steps(), document.getStepNames())) {
        if (&step == &document.steps()[document.undoStack().index()])
            continue;
        choices.push_back({.name = name, .step = step.snapshot});
        source->addItem(name);
    }
    if (options.isOptional) {
        choices.emplace_back();
        source->addItem(Tr::tr("Nothing"));
    }
    source->addItem(Tr::tr("Another model file…"));
    std::array<QLineEdit*, 2> tolerances{};
    if (options.isVerification) {
        source->addItem(Tr::tr("A directory of expected outputs…"));
        tolerances = {dialog->addField(Tr::tr("Absolute tolerance"),
                                       makeLineEdit({}, {}, Tr::tr("Derived from the scale of each channel"))),
                      dialog->addField(Tr::tr("Relative tolerance"), makeLineEdit({}, {}, Tr::tr("A thousandth")))};
    }

    dialog->openWithHandler([=, onAccepted = std::move(onAccepted)] {
        const auto choice = static_cast<size_t>(source->currentIndex());
        VerificationReference reference = choice < choices.size() ? choices[choice] : VerificationReference();
        if (tolerances[0])
            reference.tolerance = {parseToleranceField(*tolerances[0]), parseToleranceField(*tolerances[1])};
        if (choice >= choices.size()) {
            reference.path = choice == choices.size()
                                 ? promptForOpenPath(dialog, Tr::tr("Reference Model"), getModelFileFilter())
                                 : promptForDirectory(dialog, Tr::tr("Expected Outputs"));
            reference.name = QFileInfo(reference.path).fileName();
        }
        if (choice < choices.size() || !reference.path.isEmpty())
            onAccepted(reference);
    });
}

ProviderOptions loadProviderOptions()
{
    const QSettings settings;
    return {settings.value("runtime/provider", "CPU").toString().toStdString(),
            settings.value("runtime/device").toInt(), settings.value("runtime/fallback").toBool()};
}

void showRuntimeDialog(QWidget* parent)
{
    auto* dialog = new FormDialog(Tr::tr("Runtime"),
                                  Tr::tr("The bundled ONNX Runtime runs on the CPU. For a GPU, choose a build of the "
                                         "library that has its provider."),
                                  Tr::tr("OK"), parent);
    const RuntimeOptions runtime = loadRuntimeOptions();
    const ProviderOptions stored = loadProviderOptions();
    auto* library =
        dialog->addField(Tr::tr("Library"), makeLineEdit({}, runtime.library, Tr::tr("The bundled library")));
    QLabel* version = makeHintLabel();
    dialog->form().addRow(QString(), version);
    auto* provider = dialog->addField(Tr::tr("Provider"), makeComboBox({}, {toQt(stored.name)}));
    auto* device = dialog->addField(Tr::tr("Device number"), makeSpinBox(stored.device, 0, 99));
    QCheckBox* fallsBack = makeCheckBox(Tr::tr("Run on the CPU if the provider fails"), stored.fallsBack);
    dialog->form().addRow(QString(), fallsBack);
    auto* timeout = dialog->addField(Tr::tr("Timeout for each run"), makeSpinBox(qCeil(runtime.timeoutSeconds), 1));
    timeout->setSuffix(Tr::tr(" s"));

    auto* loadJob = new Job(dialog);
    const auto listProviders = [=] {
        loadJob->start([path = library->text()](const Context& context) { return describeRuntime(path, context); },
                       [=](const Result<RuntimeInfo>& info) {
                           version->setText(info ? "ONNX Runtime " + info->version
                                                 : replaceBackticksWithQuotes(info.error().message));
                           if (!info)
                               return;
                           const QString before = provider->currentText();
                           provider->clear();
                           for (const std::string& name : info->providers)
                               provider->addItem(toQt(name));
                           provider->setCurrentText("CPU");
                           provider->setCurrentText(before);
                       });
    };
    const auto browse = [=] {
        const QString path = promptForOpenPath(dialog, Tr::tr("ONNX Runtime Library"), {});
        library->setText(path.isEmpty() ? library->text() : path);
        listProviders();
    };
    library->addAction(makeAction(library, Tr::tr("Browse…"), "open", {}, browse), QLineEdit::TrailingPosition);
    QObject::connect(library, &QLineEdit::editingFinished, dialog, listProviders);
    listProviders();

    dialog->openWithHandler([=] {
        storeRuntimeOptions({library->text(), static_cast<double>(timeout->value())});
        QSettings settings;
        settings.setValue("runtime/provider", provider->currentText());
        settings.setValue("runtime/device", device->value());
        settings.setValue("runtime/fallback", fallsBack->isChecked());
    });
}

} // namespace lapidary
