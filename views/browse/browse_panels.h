#pragma once

#include "model/analysis/summary/cost.h"
#include "views/common/list_view.h"
#include "views/graph/graph_panel.h"

#include <QAbstractItemModel>
#include <QAbstractTableModel>

class QTreeView;

class QTreeWidget;
class QTreeWidgetItem;

namespace lapidary {

/// Base class of the sidebar panels that list document contents. Updates are deferred while it is hidden.
class BrowsePanel : public QWidget {
    Q_OBJECT

protected:
    BrowsePanel(Document& document, Selection& selection, GraphPanel& graph, QWidget* parent);

    /// Populates the panel from `structure`, which belongs to the current model, or clears it if `structure` is null.
    virtual void rebuild(const GroupTreePtr& groupTree) = 0;
    virtual void syncSelection() {}

    void showEvent(QShowEvent* /*event*/) override { refreshIfVisible(); }
    /// Calls rebuild() immediately if the panel is visible, otherwise when it is next shown.
    void invalidate();

    Document& document() const { return m_document; }
    Selection& selection() const { return m_selection; }
    GraphPanel& graph() const { return m_graph; }

private:
    void refreshIfVisible();

    Document& m_document;
    Selection& m_selection;
    GraphPanel& m_graph;
    bool m_isStale = true;
};

/// The groups and nodes of a model as a tree, in the file's order, with its local functions at the end.
class OutlineModel : public QAbstractItemModel {
    Q_OBJECT

public:
    /// A row represents either a group or a node.
    struct Entry {
        GroupId group = noId;
        NodeId node = noId;

        bool operator==(const Entry&) const = default;
    };

    using QAbstractItemModel::QAbstractItemModel;

    void setStructure(GroupTreePtr groupTree);
    Entry getEntry(const QModelIndex& index) const;
    QModelIndex findGroupIndex(GroupId id) const;
    QModelIndex findNodeIndex(NodeId id) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& index) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& /*parent*/ = {}) const override { return 2; }
    QVariant data(const QModelIndex& index, int role) const override;

private:
    const std::vector<Entry>& getEntries(GroupId id) const;
    QModelIndex findEntryIndex(GroupId parent, Entry entry) const;
    QString getEntryText(Entry entry, int column) const;

    GroupTreePtr m_groupTree;
    mutable std::vector<std::vector<Entry>> m_entries; ///< Indexed by GroupId, populated lazily.
};

class OutlineModel;

/// The tree of groups and nodes. It tracks the selection, and selecting a row reveals it in the graph.
class OutlinePanel : public BrowsePanel {
    Q_OBJECT

public:
    OutlinePanel(Document& document, Selection& selection, GraphPanel& graph, QWidget* parent = nullptr);

private:
    void rebuild(const GroupTreePtr& groupTree) override;
    void syncSelection() override;
    void revealRow(const QModelIndex& index);
    void recordExpansion(const QModelIndex& index, bool expanded);

    OutlineModel* m_model;
    ListView* m_tree;
    GroupTreePtr m_groupTree;
    std::optional<Expansion> m_expanded; ///< The expanded rows, preserved across edits.
    bool m_isSyncing = false;
};

/// Model statistics: parameters by type and by group, the cost of one inference, and operator counts.
class SummaryPanel : public BrowsePanel {
    Q_OBJECT

public:
    SummaryPanel(Document& document, Selection& selection, GraphPanel& graph, QWidget* parent = nullptr);

    bool isLoading() const { return m_job.isRunning(); }

private:
    /// What takes a pass over all nodes.
    struct Statistics {
        std::vector<OperatorCount> operators;
        std::vector<Cost> nodeCosts;
        std::vector<Cost> groupCosts; ///< Empty until the shapes are inferred.
        QString assumedSizes;
    };

    static Statistics computeStatistics(const GroupTree& groupTree, const std::optional<RunShapes>& run);
    void rebuild(const GroupTreePtr& groupTree) override;
    void showSections();
    QTreeWidgetItem* addSection(const QStringList& titles);
    void addTypes();
    void addGroups();
    void addCosts();
    void addSubgroups(QTreeWidgetItem* row, GroupId group, bool showsCosts);
    void addOperators();
    void revealRow(const QTreeWidgetItem* row);

    QLabel* m_headline;
    QTreeWidget* m_tree;
    GroupTreePtr m_groupTree;
    Statistics m_statistics;
    Job m_job;
};

/// Creates the MIME data, such as file URLs, for dragging the specified weights.
using WeightDragSource = std::function<QMimeData*(const std::vector<ValueId>&)>;

/// A model's initializers as a sortable table.
class WeightsModel : public RowModel<Weight> {
public:
    enum Column { Name, Dims, Type, Size };

    WeightsModel() : RowModel({Tr::tr("Name"), Tr::tr("Shape"), Tr::tr("Type"), Tr::tr("Size")}) {}

    void setModel(const Model& model);
    void setDragSource(WeightDragSource source) { m_dragSource = std::move(source); }

    /// Returns an invalid index if `value` is not a weight.
    QModelIndex indexOf(ValueId value) const;

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;
    /// Shapes sort by their number of elements. Column -1 is the file's order.
    void sort(int column, Qt::SortOrder order) override;

private:
    QVariant getCellData(const Weight& weight, int column, int role) const override;

    Model m_model;
    WeightDragSource m_dragSource;
};

/// Every initializer, sortable by name, shape, type and size.
class WeightsPanel : public BrowsePanel {
    Q_OBJECT

public:
    WeightsPanel(Document& document, Selection& selection, GraphPanel& graph, QWidget* parent = nullptr);

    /// Makes the rows draggable. The ids passed to `source` refer to the document's current model.
    void setDragSource(WeightDragSource source);

signals:
    void tensorRequested(lapidary::ValueId value);

private:
    void resizeEvent(QResizeEvent* event) override;
    void fitColumns();
    void rebuild(const GroupTreePtr& groupTree) override;
    void syncSelection() override;

    WeightsModel m_model;
    ListView* m_list;
    QLabel* m_total;
    bool m_isSyncing = false;
};

} // namespace lapidary
