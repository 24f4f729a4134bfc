// The store's settings, as JSON.

// name: read
MATCH (store:Florilegium {flor_id: 'store'})
RETURN coalesce(store.settings, '{}') AS settings;

// name: write
MATCH (store:Florilegium {flor_id: 'store'})
SET store.settings = $settings;
