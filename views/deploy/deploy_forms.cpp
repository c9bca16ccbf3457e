#include "views/deploy/deploy_tools.h"

#include "model/base/text.h"
#include "model/edits/targets/target_file.h"
#include "model/io/convert/option_text.h"
#include "model/passes/fusion/fusion.h"
#include "views/common/dialogs.h"
#include "views/deploy/target_selector.h"
#include "views/edits/edit_dialog.h"
#include "views/run/inputs_table.h"
#include "views/run/run_panel.h"

#include <QSettings>

namespace lapidary {
namespace {

std::vector<std::string> splitCommaSeparated(const QString& text)
{
    std::vector<std::string> names;
    for (const QString& part : text.split(u',')) {
        if (!part.trimmed().isEmpty())
            names.push_back(part.trimmed().toStdString());
    }
    return names;
}

/// `unsetText` is displayed for the value `first - 1`, which means that no version is selected.
QSpinBox* makeVersionBox(int first, int last, std::optional<int> value, const QString& unsetText)
{
    QSpinBox* box = makeSpinBox(value.value_or(first - 1), first - 1, last);
    box->setSpecialValueText(unsetText);
    return box;
}

std::optional<int> getSelectedVersion(const QSpinBox& box)
{
    return box.value() == box.minimum() ? std::nullopt : std::optional(box.value());
}

/// Adds the fields that name nodes to keep. The result reads the names and the operators.
auto addKeptNodeFields(EditDialog& dialog, const std::vector<std::string>& selected, const QString& nodeExample,
                       const QString& operatorExample)
{
    QCheckBox* keepsSelected = dialog.addCheckBox(Tr::tr("Keep the &selected nodes (%1)").arg(selected.size()));
    keepsSelected->setEnabled(!selected.empty());
    QLineEdit* nodes = dialog.addLineEdit(Tr::tr("Keep &nodes"), {}, Tr::tr("Such as %1").arg(nodeExample));
    QLineEdit* operators = dialog.addLineEdit(Tr::tr("Keep &operators"), {}, Tr::tr("Such as %1").arg(operatorExample));
    return [=] {
        std::vector<std::string> kept = splitCommaSeparated(nodes->text());
        if (keepsSelected->isChecked())
            kept.append_range(selected);
        return std::pair(kept, splitCommaSeparated(operators->text()));
    };
}

} // namespace

std::vector<std::pair<QString, QWidget*>> makeSampleFields(InputsTable& inputs, QWidget& owner,
                                                           const std::function<void(const Diagnostic&)>& showError)
{
    const auto makeField = [](QLabel* state, QPushButton* button) {
        return makePanel({makeRow(nullptr, {{state, 1}, button})});
    };
    QLabel* samples = makePlainLabel();
    QWidget* sampleRow =
        makeField(samples, makeButton(Tr::tr("Choose &Directory…"), &owner, [&inputs, &owner, showError] {
                      const QString path = promptForDirectory(&owner, Tr::tr("Samples"));
                      if (const Result<void> used = path.isEmpty() ? Result<void>() : inputs.useDirectory(path); !used)
                          showError(used.error());
                  }));
    QLabel* pixels = makePlainLabel();
    QWidget* pixelRow =
        makeField(pixels, makeButton(Tr::tr("&Image Options…"), &owner, [&] {
                      showImageOptionsDialog(&owner, inputs.imageOptions().value_or(ImagePreprocessingOptions()),
                                             Tr::tr("OK"), std::bind_front(&InputsTable::setImageOptions, &inputs));
                  }));
    const auto showState = [=, &inputs] {
        const DatasetOptions dataset = inputs.datasetOptions();
        samples->setText(!dataset.sampleDirectory.isEmpty() ? QDir(dataset.sampleDirectory).dirName()
                         : dataset.hasData()                ? Tr::tr("The inputs of the Run panel")
                                                            : Tr::tr("None"));
        const std::optional<ImagePreprocessingOptions> image = inputs.imageOptions();
        pixels->setText(!image                           ? QString()
                        : image->normalization.isEmpty() ? Tr::tr("0 to 255, not normalized")
                                                         : Tr::tr("Normalized"));
        pixelRow->setEnabled(image.has_value());
    };
    QObject::connect(&inputs, &InputsTable::datasetOptionsChanged, &owner, showState);
    showState();
    return {{Tr::tr("Samples"), sampleRow}, {Tr::tr("Pixels"), pixelRow}};
}

void buildSimplifyForm(EditDialog& dialog)
{
    constexpr int kibibyte = 1024;
    dialog.addHint(
        Tr::tr("Folds constants and known shapes, inlines constant branches, and eliminates common subexpressions and "
               "no-op nodes. Input and output names, dynamic dimensions, quantization and random operators are "
               "preserved. Static dimensions become hard-coded, so change shapes first."));
    QSpinBox* limit = makeSpinBox(defaultFoldLimit / kibibyte, 0, kibibyte * kibibyte, Tr::tr(" KiB"));
    limit->setGroupSeparatorShown(true);
    dialog.add(Tr::tr("&Largest new constant"), limit);
    const QCheckBox* fuses = dialog.addCheckBox(Tr::tr("Also &fuse layers"));
    dialog.setEdit([=] {
        const std::int64_t sizeLimit = std::int64_t{limit->value()} * kibibyte;
        return fuses->isChecked() ? Edit(Fuse{{}, true, sizeLimit}) : Edit(Simplify{sizeLimit});
    });
}

void buildFuseForm(EditDialog& dialog)
{
    dialog.addHint(Tr::tr("Replaces groups of nodes with standard operators of the model's opset. The result says what "
                          "a later opset would allow."));
    const QCheckBox* simplifies = dialog.addCheckBox(Tr::tr("&Simplify first"), true);
    dialog.addHint(Tr::tr("Patterns"));
    const auto boxes = mapToVector(getFusionPatterns(), [&](const FusionPattern& fusion) {
        return dialog.addCheckBox(Tr::tr(fusion.description), true);
    });
    dialog.setEdit([=] {
        Fuse edit{.simplifiesFirst = simplifies->isChecked()};
        for (const auto& [box, fusion] : std::views::zip(boxes, getFusionPatterns())) {
            if (!box->isChecked())
                edit.skippedPatterns.emplace_back(fusion.pattern.name);
        }
        return edit;
    });
}

void buildQuantizeForm(EditDialog& dialog, InputsTable& inputs, const std::vector<std::string>& selected,
                       const QString& preferredTarget)
{
    const Quantize defaults;
    QComboBox* type = dialog.add(Tr::tr("&Type"), makeComboBox({}, {"int8", "int8-dynamic", "int4"}));
    QLabel* explanation = dialog.addHint({});
    QStringList targets = listQuantizationTargets() << preferredTarget;
    targets.removeDuplicates();
    targets.removeAll(QString());
    QComboBox* target = dialog.add(Tr::tr("Tar&get"), makeComboBox({}, targets, preferredTarget));
    for (const auto& [label, field] :
         makeSampleFields(inputs, dialog, std::bind_front(&EditDialog::showError, &dialog)))
        dialog.add(label, field);
    QComboBox* blockSize = dialog.add(
        Tr::tr("&Block size"), makeComboBox({}, {"16", "32", "64", "128", "256"}, QString::number(defaults.blockSize)));
    QSpinBox* minSqnr =
        dialog.add(Tr::tr("Minimum S&QNR"), makeSpinBox(static_cast<int>(defaults.minSqnr), 0, 200, " dB"));
    QSpinBox* share = dialog.add(Tr::tr("&Float MACs at most"), makeSpinBox(-1, -1, 100, "%"));
    share->setSpecialValueText(Tr::tr("Automatic"));
    const auto readKept = addKeptNodeFields(dialog, selected, "/head/*", "MatMul");
    const auto updateFields = [=] {
        const QStringList explanations{
            Tr::tr("Calibrates on the samples, and keeps the most sensitive layers in float. Use 30 or more typical "
                   "samples, normalized as in training."),
            Tr::tr("For transformers: int8 weights, and input ranges that the model measures in each run. It needs no "
                   "samples."),
            Tr::tr("For large language models: int4 weights in blocks, and float inputs. It needs no samples.")};
        explanation->setText(explanations[type->currentIndex()]);
        blockSize->setEnabled(type->currentText() == "int4");
    };
    QObject::connect(type, &QComboBox::currentIndexChanged, &dialog, updateFields);
    updateFields();
    dialog.setEdit([=] {
        const auto [nodes, operators] = readKept();
        return Quantize{type->currentText().toStdString(),
                        static_cast<double>(minSqnr->value()),
                        share->value() < 0 ? std::nullopt : std::optional(share->value() / 100.0),
                        nodes,
                        operators,
                        blockSize->currentText().toInt(),
                        target->currentText().toStdString()};
    });
}

void buildPrecisionForm(EditDialog& dialog, bool isFloat16, bool hasSamples, const std::vector<std::string>& selected)
{
    QComboBox* type =
        dialog.add(Tr::tr("&Convert to"), makeComboBox({}, {"float16", "float32"}, isFloat16 ? "float32" : "float16"));
    QCheckBox* keepsInterface = dialog.addCheckBox(Tr::tr("Keep the types of &inputs and outputs"));
    QCheckBox* keepsOverflow = dialog.addCheckBox(Tr::tr("Keep the nodes whose values &exceed 65,504"), true);
    const auto readKept =
        addKeptNodeFields(dialog, selected, "/head/*, /pool/ReduceMean", "Softmax, LayerNormalization");
    dialog.addHint(!hasSamples ? Tr::tr("Values that overflow are detected by a run on random inputs. To use real "
                                        "data, first select an image or tensor files in the Run panel.")
                               : Tr::tr("Values that overflow are detected by a run on the inputs of the Run panel."));
    const auto updateOverflowCheckBox = [=] { keepsOverflow->setEnabled(type->currentIndex() == 0); };
    QObject::connect(type, &QComboBox::currentIndexChanged, &dialog, updateOverflowCheckBox);
    updateOverflowCheckBox();
    dialog.setEdit([=] {
        const auto [nodes, operators] = readKept();
        return ChangePrecision{type->currentText().toStdString(), keepsInterface->isChecked(), nodes, operators,
                               !keepsOverflow->isChecked()};
    });
}

void buildOpsetForm(EditDialog& dialog, const Model& model)
{
    dialog.addHint(formatMessage(
        Tr::tr("The model has opset %1 and IR version %2. An operator that the new opset does not define is "
               "replaced by its ONNX function body, if it has one."),
        getStandardOpset(model.index()), model.skeleton().ir_version()));
    QSpinBox* opset =
        dialog.add(Tr::tr("&Opset"),
                   makeVersionBox(minTargetOpset, maxKnownOpset, getStandardOpset(model.index()), Tr::tr("Unchanged")));
    QSpinBox* ir = dialog.add(Tr::tr("&IR version"), makeVersionBox(minIrVersion, onnx::IR_VERSION, std::nullopt,
                                                                    Tr::tr("Derived from the opset")));
    QLineEdit* expanded =
        dialog.addLineEdit(Tr::tr("Also &expand"), {}, Tr::tr("Operators or functions, such as HardSwish"));
    dialog.setEdit([=] {
        return ChangeOpset{getSelectedVersion(*opset), getSelectedVersion(*ir), splitCommaSeparated(expanded->text())};
    });
}

void showTargetDialog(QWidget* parent, std::function<void(const TargetLimits&)> onChosen)
{
    const QSettings last;
    auto* dialog =
        new FormDialog(Tr::tr("Check Against Target"),
                       Tr::tr("Choose the compiler or device, or specify its limits. Violations are shown in the "
                              "Problems panel and in the graph after every edit."),
                       Tr::tr("Check"), parent);
    auto* named = dialog->addField(Tr::tr("Target"), new TargetSelector(Tr::tr("The limits below")));
    QCheckBox* isStatic =
        makeCheckBox(Tr::tr("Every shape must be &static"), last.value("target/static", true).toBool());
    isStatic->setAccessibleName(Tr::tr("Static shapes"));
    dialog->form().addRow(QString(), isStatic);
    QSpinBox* opset =
        dialog->addField(Tr::tr("Maximum opset"), makeVersionBox(minTargetOpset, maxKnownOpset,
                                                                 last.value("target/opset").toInt(), Tr::tr("Any")));
    auto* types = dialog->addField(Tr::tr("Unsupported types"), new QLineEdit(last.value("target/types").toString()));
    types->setPlaceholderText(Tr::tr("Such as float64, int64"));
    auto* list =
        dialog->addField(Tr::tr("Supported operators"), new QLineEdit(last.value("target/operators").toString()));
    list->setPlaceholderText(Tr::tr("A text file with one operator per line; empty for all"));
    const auto browse = [=] {
        if (const QString path = promptForOpenPath(dialog, Tr::tr("List of Operators"), Tr::tr("All files (*)"));
            !path.isEmpty())
            list->setText(path);
    };
    list->addAction(makeAction(list, Tr::tr("Browse…"), "open", {}, browse), QLineEdit::TrailingPosition);
    dialog->setMinimumWidth(520);
    const auto updateFields = [=] {
        for (QWidget* field : std::initializer_list<QWidget*>{isStatic, opset, types, list})
            field->setEnabled(named->getReference().isEmpty());
    };
    QObject::connect(named, &TargetSelector::targetChanged, dialog, updateFields);
    updateFields();

    dialog->openWithHandler([=, onChosen = std::move(onChosen)] {
        if (!named->getReference().isEmpty())
            return onChosen(loadTarget(named->getReference()));
        TargetLimits target{isStatic->isChecked(), getSelectedVersion(*opset)};
        for (const std::string& name : splitCommaSeparated(types->text()))
            target.forbiddenTypes.push_back(parseElementType(toQt(name)));
        if (!list->text().isEmpty())
            target.operators = readOperatorList(list->text());
        if (target.isEmpty())
            throwError(DiagnosticCode::InvalidArgument, Tr::tr("Specify at least one limit."));
        QSettings settings;
        settings.setValue("target/static", isStatic->isChecked());
        settings.setValue("target/opset", opset->value());
        settings.setValue("target/types", types->text());
        settings.setValue("target/operators", list->text());
        onChosen(target);
    });
}

} // namespace lapidary
