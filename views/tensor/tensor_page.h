#pragma once

#include "model/ir/constant.h"
#include "model/tensor/runtime_value.h"
#include "views/common/page.h"
#include "views/tensor/table/tensor_table.h"

class QListWidget;
class QStackedWidget;

namespace lapidary {

/// A tensor to display.
struct TensorItem {
    QString label;
    Tensor tensor;
    QStringList keys; ///< The keys of a map, used as row headers.
    std::optional<DequantizedWeight> dequantized;
    bool isImage = false; ///< Read from an image file, so initially displayed as an image.
};

/// What a TensorPage shows.
struct TensorContent {
    std::vector<TensorItem> items;
    bool isComparison = false; ///< The items are two tensors and their difference, shown side by side.
    QStringList notices;

    /// Creates an item for each tensor in `data`, labelled with its name and its path within its container.
    static TensorContent fromValues(const std::vector<RuntimeValue>& data);
    /// Throws DiagnosticError if `before` and `after` have different element counts.
    static TensorContent makeComparison(TensorItem before, TensorItem after);
};

class Banner;
class TensorView;

/// A tab that shows one tensor, the tensors of a container or a run, or two tensors with their difference.
class TensorPage : public Page {
    Q_OBJECT

public:
    /// Runs in the background, and may throw a DiagnosticError, which the page shows.
    using Loader = std::function<TensorContent(const Context&)>;

    TensorPage(const QString& title, Loader loader, QWidget* parent = nullptr);
    /// For tensors, sequences and maps that are already in memory.
    TensorPage(const QString& title, std::vector<RuntimeValue> data, QWidget* parent = nullptr);

    /// Replaces the content, as after an edit. The position is preserved if the dimensions are unchanged.
    void load(Loader loader);
    /// Lets the user type in the table.
    void setCellEditor(CellEditor editor);
    /// Puts a widget, such as the options for reading a file, above the content.
    void addBar(QWidget* bar);
    /// Requests a page that compares the displayed tensor with the tensor in the file at `path`.
    void compareWith(const QString& path);

    QList<QAction*> getMenuActions(Menu menu) const override;
    bool isIdle() const override;

private:
    void setContent(TensorContent content);
    void showItem(int row);
    void showBanner(const QString& message, bool isError);

    QStackedWidget* m_stack;
    QLabel* m_message;
    Banner* m_banner;
    QListWidget* m_list;
    TensorView* m_view;
    TensorContent m_content;
    bool m_hasLoaded = false;
    Job m_loadJob;
};

/// For an initializer, sparse or not, or a Constant: see findConstant().
TensorPage::Loader makeWeightLoader(const Model& model, ValueId id);
/// It loads in the background, and shows its own errors.
TensorPage* makeTensorFilePage(const QString& path);

} // namespace lapidary
